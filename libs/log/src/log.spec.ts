import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { brokers, uniquePrefix } from '../../../test/kafka/shared-broker.js';
import { openEmbeddedLog } from './embedded/embedded-log.js';
import { openLog } from './kafka/testing/clients.js';
import { follow, own, records } from './kafka/testing/reading.js';
import { APPEND_LIMIT, LogEndedError, LogSetupError, TOPICS, type Log } from './log.js';

/** Opens the same store each time that it is called. */
type Store = (partitions?: number) => Promise<Log>;

async function embeddedStore(): Promise<Store> {
  const folder = await mkdtemp(join(tmpdir(), 'roomlog-log-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return async (partitions = 2) => {
    const log = await openEmbeddedLog({ file: join(folder, 'log.sqlite'), partitions });
    onTestFinished(() => log.close());
    return log;
  };
}

async function kafkaStore(): Promise<Store> {
  const prefix = uniquePrefix();
  return (partitions = 2) => openLog({ prefix, partitions });
}

const numbers = (count: number) => Array.from({ length: count }, (_, index) => index);

for (const [name, newStore, available] of [
  ['the embedded log', embeddedStore, true],
  ['Kafka', kafkaStore, brokers !== undefined],
] as const) {
  describe.skipIf(!available)(`the Log port on ${name}`, () => {
    const newLog = async () => (await newStore())();

    test.each(TOPICS)('%s gives back what was appended, with offsets and times', async (topic) => {
      const log = await newLog();
      const sent = [
        { key: 'salle-é', value: '会議 🏨' },
        { key: '102', value: '' },
      ];

      expect(await log.append(topic, 1, sent)).toBe(0);
      expect(await log.append(topic, 1, records('third'))).toBe(2);

      expect(await log.bounds(topic)).toEqual([
        { first: 0, end: 0 },
        { first: 0, end: 3 },
      ]);
      const read = follow(log, topic, 1);
      await read.reach(3);
      expect(read.values()).toEqual(['会議 🏨', '', 'third']);
      expect(read.records()).toMatchObject(['salle-é', '102', 'room'].map((key, offset) => ({ key, offset })));
      for (const { time } of read.records()) expect(Math.abs(time - Date.now())).toBeLessThan(600_000);
    });

    test('appends keep the order of the calls, and each learns its own offset', async () => {
      const log = await newLog();
      const places = TOPICS.flatMap((topic) => [0, 1].map((partition) => ({ topic, partition })));

      const offsets = await Promise.all(
        places.map(({ topic, partition }) =>
          Promise.all(numbers(50).map((n) => log.append(topic, partition, records(`${topic}${partition} ${n}`, '')))),
        ),
      );

      for (const [index, { topic, partition }] of places.entries()) {
        expect(offsets[index]).toEqual(numbers(50).map((n) => n * 2));
        const read = follow(log, topic, partition);
        await read.reach(100);
        expect(read.values()).toEqual(numbers(50).flatMap((n) => [`${topic}${partition} ${n}`, '']));
      }
    });

    test('takes many appends of the greatest size at once', async () => {
      const log = await newLog();
      const value = 'x'.repeat(Math.floor(APPEND_LIMIT.bytes / APPEND_LIMIT.records));
      const full = records(...numbers(APPEND_LIMIT.records).map(() => value));

      const offsets = await Promise.all(numbers(8).map(() => log.append('events', 0, full)));

      expect(offsets).toEqual(numbers(8).map((n) => n * full.length));
      const read = follow(log, 'events', 0);
      await read.reach(8 * full.length);
      expect(read.records().map(({ offset }) => offset)).toEqual(numbers(8 * full.length));
    });

    test('a read starts in the middle of an append, and follows on in batches that adjoin', async () => {
      const log = await newLog();
      await log.append('events', 0, records('a', 'b', 'c'));
      const read = follow(log, 'events', 0, 1);
      await read.reach(3);

      await log.append('events', 0, records('d'));

      await read.reach(4);
      expect(read.values()).toEqual(['b', 'c', 'd']);
      expect(read.batches.map(({ from }) => from)).toEqual([1, ...read.batches.slice(0, -1).map(({ next }) => next)]);
    });

    test('reads that open at different times and offsets each see every record once', async () => {
      const log = await newLog();
      const reads = [];
      for (const n of numbers(60)) {
        const from = n % 2 === 0 ? n : Math.floor(n / 3);
        if (n % 5 === 0) reads.push({ from, read: follow(log, 'events', 0, from) });
        await log.append('events', 0, records(String(n)));
      }

      for (const { from, read } of reads) {
        await read.reach(60);
        expect(read.values()).toEqual(numbers(60).slice(from).map(String));
      }
    });

    test('a read that stalls holds up no other, hoards nothing, and misses nothing', async () => {
      const log = await newLog();
      await log.append('events', 0, records('first'));
      const slow = log.read('events', 0, 0, new AbortController().signal)[Symbol.asyncIterator]();
      await slow.next();
      const quick = follow(log, 'events', 0);
      const hundred = records(...numbers(100).map(() => 'x'.repeat(2_000)));

      for (const _ of numbers(60)) await log.append('events', 0, hundred);

      await quick.reach(6_001);
      const offsets: number[] = [];
      for await (const batch of { [Symbol.asyncIterator]: () => slow }) {
        expect(batch.records.length).toBeLessThan(6_000);
        offsets.push(...batch.records.map(({ offset }) => offset));
        if (batch.next === 6_001) break;
      }
      expect(offsets).toEqual(numbers(6_001).slice(1));
    });

    test('a read from beyond the end fails', async () => {
      const log = await newLog();
      await log.append('events', 0, records('only'));

      await expect(follow(log, 'events', 0, 2).ended).rejects.toThrow(LogEndedError);
    });

    test('a waiting read ends when its signal aborts, or the log closes', async () => {
      const log = await newLog();
      await log.append('events', 0, records('a'));
      const [aborted, closed] = [follow(log, 'events', 0), follow(log, 'events', 0)];
      await Promise.all([aborted.reach(1), closed.reach(1)]);

      aborted.abort();
      await expect(aborted.ended).resolves.toBeUndefined();
      await log.close();
      await expect(closed.ended).resolves.toBeUndefined();
    });

    test('closing waits for appends in flight, which are there on the next start', async () => {
      const open = await newStore();
      const log = await open();
      const appended = Promise.all([log.append('events', 1, records('a')), log.append('vault', 1, records('b'))]);

      await log.close();

      expect(await appended).toEqual([0, 0]);
      await expect(log.append('events', 1, records('late'))).rejects.toThrow('closed');
      const again = await open();
      expect(await again.append('events', 1, records('c'))).toBe(1);
      const read = follow(again, 'vault', 1);
      await read.reach(1);
      expect(read.values()).toEqual(['b']);
    });

    test('the number of partitions cannot change', async () => {
      const open = await newStore();
      await (await open(2)).close();

      await expect(open(3)).rejects.toThrow(LogSetupError);
    });

    test('a lone owner works on every partition until it lets go', async () => {
      const owner = await own(await newLog());
      expect(owner.working()).toEqual([0, 1]);

      await owner.release();

      expect(owner.working()).toEqual([]);
    });
  });
}
