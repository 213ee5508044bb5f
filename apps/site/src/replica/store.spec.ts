import { join } from 'node:path';
import { Database } from '@roomlog/sqlite';
import { expect, test, vi } from 'vitest';
import { closedAfterTest, scratchFolder } from '../../../../libs/sqlite/src/testing/scratch.js';
import { REPLICA_SCHEMA } from '../schema.js';
import { PersonalRow } from './entities.js';
import { Store } from './store.js';

async function aStore() {
  const database = await Database.open(join(scratchFolder(), 'replica.sqlite'), REPLICA_SCHEMA);
  const store = closedAfterTest(new Store(database));
  store.put(PersonalRow, { id: 'a', about: '', value: 'first' });
  await store.committed();
  return {
    store,
    writes: vi.spyOn(database, 'writeOrHold'),
    replace: (value: string) => {
      store.put(PersonalRow, { id: 'a', about: '', value });
      store.outdate('a');
    },
    valuesOf: async (...ids: string[]) =>
      (await store.readByIds<PersonalRow>('personal', ids)).map(({ value }) => value),
  };
}

test('a row that is in the file as it stands is read without a commit, and a new one with', async () => {
  const { store, writes, valuesOf } = await aStore();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  store.put(PersonalRow, { id: 'b', about: '', value: 'new' });
  vi.useRealTimers();

  expect(await valuesOf('a', 'a')).toEqual(['first']);
  expect(writes).not.toHaveBeenCalled();
  expect(await valuesOf('a', 'b', 'unknown')).toEqual(['first', 'new']);
});

test('a replaced row is never read as it was, even if it was replaced again during a commit', async () => {
  const { store, writes, replace, valuesOf } = await aStore();
  replace('second');
  expect(await valuesOf('a')).toEqual(['second']);

  replace('third');
  writes.mockImplementationOnce((...statements) => {
    replace('fourth');
    return Database.prototype.writeOrHold.apply(store.database, statements);
  });
  await store.committed();

  expect(await valuesOf('a')).toEqual(['fourth']);
});

test('a read waits for a commit only if that is about what it reads', async () => {
  const { store, writes, replace } = await aStore();
  const readAbout = async (key: string) =>
    (await store.readAbout<PersonalRow>([key], 'SELECT value FROM personal LIMIT 1', [])).map(({ value }) => value);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  replace('second');
  vi.useRealTimers();

  expect(await readAbout('b')).toEqual(['first']);
  expect(writes).not.toHaveBeenCalled();
  expect(await readAbout('a')).toEqual(['second']);
});
