import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import { ERASURE_MARKER, type Event } from '@roomlog/contracts';
import { CHAIN_START, seal, type Head, type Log, type NewRecord } from '@roomlog/log';
import { Database } from '@roomlog/sqlite';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchLog } from '../../../../libs/log/src/embedded/testing/scratch-log.js';
import { scratchFolder } from '../../../../libs/sqlite/src/testing/scratch.js';
import { REPLICA_SCHEMA } from '../schema.js';
import { Replica } from './replica.js';
import { KEPT } from './safe.js';
import { Store } from './store.js';

Logger.overrideLogger(false);

const valueOf = (key: string): NewRecord => ({ key, value: JSON.stringify({ v: 1, personal: { title: key } }) });

/** Writes a log as aggregators and their rivals would, and knows what each value is. */
class Writer {
  readonly inUse = new Set<string>();
  readonly erased = new Set<string>();
  /** The keys whose last record in the vault is a value. */
  readonly present = new Set<string>();
  head: Head = CHAIN_START;
  #at = { epoch: 1, offset: -1 };

  constructor(private readonly log: Log) {}

  /** Of a command so many ahead of the last. */
  idAt = (ahead: number) => `0-${this.#at.epoch}-${Math.max(0, this.#at.offset + ahead)}`;

  async store(key: string) {
    this.present.add(key);
    await this.log.append('vault', 0, [valueOf(key)]);
  }

  async decide(fields: object = {}, ...events: Event[]) {
    this.#at.offset += 1;
    const sealed = seal(
      { rules: 1, at: 0, ...this.#at, outcome: { status: 'accepted', events }, ...fields },
      this.head,
    );
    this.head = sealed;
    await this.log.append('events', 0, [{ key: 'alder', value: sealed.text }]);
  }

  async book() {
    const value = this.idAt(1);
    this.inUse.add(value);
    await this.store(value);
    await this.decide({ value });
  }

  async erase(key: string | undefined) {
    if (!key) return;
    await this.decide({}, { type: 'ValuesErased', values: [key], cause: 'request' });
    for (const set of [this.inUse, this.present]) set.delete(key);
    this.erased.add(key);
    await this.log.append('vault', 0, [{ key, value: ERASURE_MARKER }]);
  }

  openEpoch() {
    this.#at = { epoch: this.#at.epoch + 1, offset: -2 };
    return this.decide();
  }
}

const pick = (set: Set<string>, index: number) => [...set][index % set.size];

const STEPS: Record<string, (writer: Writer, n: number) => Promise<unknown>> = {
  book: (writer) => writer.book(),
  refuse: (writer) => writer.decide(),
  'a rival stores near the head': (writer, n) => writer.store(writer.idAt(n - 3)),
  'a rival stores an erased one again': async (writer, n) =>
    writer.erased.size > 0 && writer.store(pick(writer.erased, n)!),
  'a key of another partition': (writer, n) => writer.store(writer.idAt(-n).replace('0-', '1-')),
  erase: (writer, n) => writer.erase(pick(writer.inUse, n)),
  'a new epoch': (writer) => writer.openEpoch(),
};

async function openSite(log: Log, dataFolder: string) {
  const store = new Store(await Database.open(join(dataFolder, 'replica.sqlite'), REPLICA_SCHEMA));
  const replica = new Replica({ log, name: 'lobby', dataFolder, host: '127.0.0.1', port: 0 }, store);
  await replica.start();
  const ids = async (from: string) =>
    (await store.read<{ id: string }>(`SELECT id FROM ${from}`)).map(({ id }) => id).sort();
  return { replica, ids, close: () => replica.stop().then(() => store.close()) };
}

test('no value in use is ever taken for a stray, and every stray is found', async () => {
  const step = fc.record({
    name: fc.constantFrom('book', 'book', ...Object.keys(STEPS)),
    n: fc.nat(6),
    site: fc.constantFrom(...(['runs', 'runs', 'runs', 'runs', 'looks', 'looks', 'stops'] as const)),
  });
  let strays = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 30 }), async (steps) => {
    const folder = scratchFolder();
    const log = await scratchLog(folder);
    const writer = new Writer(log);
    // A site asks for the erasure of whatever it lists, at any moment.
    const everListed = new Set<string>();
    let site: Awaited<ReturnType<typeof openSite>> | undefined;
    for (const { name, n, site: does } of steps) {
      await STEPS[name]!(writer, n);
      if (does === 'stops') site = await site?.close().then(() => undefined);
      if (does !== 'looks') continue;
      site ??= await openSite(log, folder);
      for (const id of await site.ids('stray')) everListed.add(id);
      expect([...writer.inUse].filter((id) => everListed.has(id))).toEqual([]);
    }
    await writer.openEpoch();
    await writer.book();
    const { ids, replica, close } = site ?? (await openSite(log, folder));
    await replica.progress.until(() => replica.numbers[0] === writer.head.number, 10_000);

    const expected = [...writer.present].filter((id) => id.startsWith('0-') && !writer.inUse.has(id)).sort();
    expect([await ids('stray'), await ids(`personal WHERE ${KEPT}`)]).toEqual([expected, [...writer.inUse].sort()]);
    expect([...writer.inUse].filter((id) => everListed.has(id))).toEqual([]);
    strays += expected.length;
    await close();
  });

  await fc.assert(property, {
    seed: Number(process.env.ROOMLOG_SEED ?? 8),
    numRuns: Number(process.env.ROOMLOG_RUNS ?? 25),
  });
  expect(strays).toBeGreaterThan(20);
});

test('a value that was compacted away is known by its marker, however far ahead that lies', async () => {
  const folder = scratchFolder();
  const log = await scratchLog(folder);
  const writer = new Writer(log);
  const value = writer.idAt(1);
  await writer.decide({ value });
  for (let from = 2; from < 12_002; from += 500) {
    await log.append(
      'vault',
      0,
      Array.from({ length: 500 }, (_, index) => valueOf(writer.idAt(from + index))),
    );
  }
  await writer.erase(value);

  const { replica, ids, close } = await openSite(log, folder);

  await expect.poll(() => replica.numbers).toEqual([2]);
  expect([await ids('personal'), await ids(`personal WHERE ${KEPT}`)]).toEqual([[value], []]);
  await close();
});

test('a value that is stored again after its marker is stray, even to a site that has yet to fold its erasure', async () => {
  const folder = scratchFolder();
  const log = await scratchLog(folder);
  const writer = new Writer(log);
  const value = writer.idAt(1);
  await writer.book();
  await log.append('vault', 0, [{ key: value, value: ERASURE_MARKER }, valueOf(value)]);
  const { replica, ids, close } = await openSite(log, folder);
  await expect.poll(() => ids('stray')).toEqual([value]);

  await writer.decide({}, { type: 'ValuesErased', values: [value], cause: 'request' });

  await expect.poll(() => replica.numbers).toEqual([2]);
  expect(await ids('stray')).toEqual([value]);
  await close();
});
