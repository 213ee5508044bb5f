import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import type { Event } from '@roomlog/contracts';
import { CHAIN_START, seal, type Head, type Log } from '@roomlog/log';
import { Database } from '@roomlog/sqlite';
import { expect, test, vi } from 'vitest';
import { behaving, scratchLog } from '../../../../libs/log/src/embedded/testing/scratch-log.js';
import { closedAfterTest, scratchFolder } from '../../../../libs/sqlite/src/testing/scratch.js';
import { REPLICA_SCHEMA } from '../schema.js';
import { PersonalValues } from './personal-values.js';
import { Replica } from './replica.js';
import { Store } from './store.js';

Logger.overrideLogger(false);

const idOf = (offset: number) => `0-1-${offset}`;

/** A log that the test writes as an aggregator would. */
async function aLog() {
  const log = await scratchLog();
  let head: Head = CHAIN_START;
  const decide = (offset: number, value?: string, ...events: Event[]) => {
    const sealed = seal({ rules: 1, at: 0, epoch: 1, offset, value, outcome: { status: 'accepted', events } }, head);
    head = sealed;
    return log.append('events', 0, [{ key: 'alder', value: sealed.text }]);
  };
  const store = (key: string, title: string) =>
    log.append('vault', 0, [{ key, value: JSON.stringify({ v: 1, personal: { title } }) }]);
  return { log, decide, store };
}

async function follow(log: Log, dataFolder = scratchFolder()) {
  const file = join(dataFolder, 'replica.sqlite');
  const store = new Store(await Database.open(file, REPLICA_SCHEMA));
  const replica = new Replica({ log, name: 'lobby', dataFolder, host: '127.0.0.1', port: 0 }, store);
  await replica.start();
  return closedAfterTest({
    file,
    replica,
    reach: (number: number) => expect.poll(() => replica.numbers).toEqual([number]),
    titleOf: async (id: string) => (await new PersonalValues(store).read([id])).get(id)?.title,
    valueOf: async (id: string) => (await new PersonalValues(store).read([id])).get(id),
    strays: () => store.read('SELECT id FROM stray'),
    close: () => replica.stop().then(() => store.close()),
  });
}

test('a decision, and all after it, is held back until its value arrives', async () => {
  const { log, decide, store } = await aLog();
  await decide(0, idOf(0));
  await decide(1);
  let delivered = false;
  async function* read(...parameters: Parameters<Log['read']>) {
    for await (const batch of log.read(...parameters)) {
      delivered ||= parameters[0] === 'events';
      yield batch;
    }
  }
  const site = await follow(behaving(log, { read }));

  await expect.poll(() => delivered).toBe(true);
  await store(idOf(7), 'Another value');
  expect(site.replica.numbers).toEqual([0]);

  await store(idOf(0), 'Review');
  await site.reach(2);
  expect(await site.titleOf(idOf(0))).toBe('Review');
});

test('stray values never reach the file', async () => {
  const { log, decide, store } = await aLog();
  const site = await follow(log);
  await store(idOf(0), 'Stray: refused after all');
  await store('no-position', 'Stray: foreign');
  await decide(0);
  await site.reach(1);
  await store(idOf(0), 'Stray: passed');
  await store(idOf(1), 'Wanted');
  await store(idOf(1), 'Stray: second copy');
  await store(idOf(2), 'Stray: never decided');
  await decide(1, idOf(1));
  await site.reach(2);

  await site.close();

  const bytes = await readFile(site.file, 'latin1');
  expect([bytes.includes('Wanted'), bytes.includes('Stray')]).toEqual([true, false]);
});

test('a value that was read before a restart is there for a decision after it', async () => {
  const { log, decide, store } = await aLog();
  const folder = scratchFolder();
  await store(idOf(0), 'First');
  await store(idOf(1), 'Second');
  await decide(0, idOf(0));
  const before = await follow(log, folder);
  await before.reach(1);
  await before.close();

  await decide(1, idOf(1));
  const after = await follow(log, folder);

  await after.reach(2);
  expect([await after.titleOf(idOf(0)), await after.titleOf(idOf(1))]).toEqual(['First', 'Second']);
});

test('garbage before and after a value, under its key, is passed over', async () => {
  const { log, decide, store } = await aLog();
  const garbage = ['', '{"v":1,', '{"v":1,"personal":[]}', '{"v":1,"personal":{"title":7}}', '{"v":2,"personal":{}}'];
  const records = garbage.map((value) => ({ key: idOf(0), value }));
  await log.append('vault', 0, records);
  await decide(0, idOf(0));
  const site = await follow(log);

  await store(idOf(0), 'Review');
  await log.append('vault', 0, records);

  await site.reach(1);
  expect(await site.titleOf(idOf(0))).toBe('Review');
});

test('values that the vault has lost read as erased, and nobody is asked to erase them', async () => {
  using errors = vi.spyOn(Logger.prototype, 'error');
  const { log, decide, store } = await aLog();
  const garbage = ['', '{"v":2,"personal":{}}'].map((value, offset) => ({ key: idOf(offset), value }));
  await log.append('vault', 0, garbage);
  await store(idOf(3), 'Review');
  for (const offset of [0, 1, 2, 3]) await decide(offset, idOf(offset));

  const site = await follow(log);

  await site.reach(4);
  const values = await Promise.all([0, 1, 2, 3].map((offset) => site.valueOf(idOf(offset))));
  expect(values).toEqual([{ erased: true }, { erased: true }, { erased: true }, { title: 'Review' }]);
  expect(errors).toHaveBeenCalledWith(expect.stringContaining('LOST: the vault no longer has the value 0-1-0, and 2'));

  await log.append('vault', 0, garbage);
  await store(idOf(4), 'Later');
  await decide(4, idOf(4));
  await site.reach(5);
  expect(await site.strays()).toEqual([]);
});

/** So many values that a site looks ahead for one that it misses, instead of waiting. */
async function flood(log: Log): Promise<void> {
  const value = JSON.stringify({ v: 1, personal: {} });
  for (let from = 10; from < 32_000; from += 500)
    await log.append(
      'vault',
      0,
      Array.from({ length: 500 }, (_, index) => ({ key: idOf(from + index), value })),
    );
}

test("a value is not lost for lying far ahead, and the loss of the log's keys halts", async () => {
  const { log, decide, store } = await aLog();
  await flood(log);
  await store(idOf(0), 'Far ahead');
  await decide(0, idOf(0));
  const site = await follow(log);
  await site.reach(1);
  expect(await site.titleOf(idOf(0))).toBe('Far ahead');

  await decide(1, idOf(1), { type: 'LogOpened', logId: 'first', keys: idOf(1) });

  await expect.poll(() => site.replica.halted.get(0)).toContain("the log's keys, 0-1-1, are missing from the vault");
  expect(site.replica.numbers).toEqual([1]);
});
