import { join } from 'node:path';
import { Database } from '@roomlog/sqlite';
import { expect, test, vi } from 'vitest';
import { closedAfterTest, scratchFolder } from '../../../../libs/sqlite/src/testing/scratch.js';
import { REPLICA_SCHEMA } from '../schema.js';
import { SharedReads } from './shared-reads.js';

const LARGEST = 'SELECT value FROM json_each(?) ORDER BY value DESC LIMIT +?';

async function someReads() {
  const database = closedAfterTest(await Database.open(join(scratchFolder(), 'replica.sqlite'), REPLICA_SCHEMA));
  const shared = new SharedReads(database);
  return {
    trips: vi.spyOn(database, 'read'),
    largest: async (list: string, count: number) =>
      (await shared.read<{ value: number }>(LARGEST, [list, count])).map(({ value }) => value),
  };
}

test('reads that share trips each get their own rows, in their own order', async () => {
  const { trips, largest } = await someReads();
  const askers = Array.from({ length: 20 }, (_, asker) => asker);

  const answers = await Promise.all(askers.map((asker) => largest(`[${asker}, 300, 100, 200]`, asker % 5)));

  expect(answers).toEqual(askers.map((asker) => [300, 200, 100, asker].slice(0, asker % 5)));
  expect(trips).toHaveBeenCalledTimes(3);
});

test('a read that fails leaves the next ones working', async () => {
  const { largest } = await someReads();

  await expect(largest('not a list', 1)).rejects.toThrow('malformed JSON');
  expect(await largest('[1, 2]', 1)).toEqual([2]);
});
