import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import { CHAIN_START, seal, type Head, type Log } from '@roomlog/log';
import { Database } from '@roomlog/sqlite';
import { expect, test } from 'vitest';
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
  const decide = (offset: number, value?: string) => {
    const sealed = seal(
      { rules: 1, at: 0, epoch: 1, offset, value, outcome: { status: 'accepted', events: [] } },
      head,
    );
    head = sealed;
    return log.append('events', 0, [{ key: 'alder', value: sealed.text }]);
  };
  const store = (key: string, title: string, v = 1) =>
    log.append('vault', 0, [{ key, value: JSON.stringify({ v, personal: { title } }) }]);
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

test('a value in a newer format halts the partition', async () => {
  const { log, decide, store } = await aLog();
  await store(idOf(0), 'Review', 2);
  await decide(0, idOf(0));

  const { replica } = await follow(log);

  await expect.poll(() => replica.halted.get(0)).toContain('needs a newer Roomlog');
  expect(replica.numbers).toEqual([0]);
});

test('a value that the vault has lost halts its partition', async () => {
  const { log, decide } = await aLog();
  await decide(0, idOf(0));

  const { replica } = await follow(log);

  await expect.poll(() => replica.halted.get(0)).toContain('is missing from the vault');
});
