import kafkajs from 'kafkajs';
import { compressSync } from 'snappy';
import { describe, expect, onTestFinished, test } from 'vitest';
import { brokers, uniquePrefix } from '../../../../test/kafka/shared-broker.js';
import { connected, handMadeTopics, openLog, outsideProducer, outsider } from './testing/clients.js';
import { follow, records } from './testing/reading.js';

const { CompressionCodecs, CompressionTypes } = kafkajs;

const onePartition = async () => {
  const prefix = uniquePrefix();
  return { prefix, log: await openLog({ prefix, partitions: 1 }) };
};

describe.skipIf(!brokers)('records on Kafka', () => {
  test("kafkajs's consumer reads what we append", async () => {
    const { prefix, log } = await onePartition();
    const sent = [0, 1, 63, 64, 8191, 8192, 100_000].map((length) => ({
      key: `é${length}`,
      value: 'ü'.repeat(length),
    }));
    await log.append('events', 0, sent);

    const consumer = await connected(outsider().consumer({ groupId: prefix, maxWaitTimeInMs: 100 }));
    const seen: unknown[] = [];
    await consumer.subscribe({ topic: `${prefix}events`, fromBeginning: true });
    await consumer.run({
      eachMessage: async ({ message }) => void seen.push({ key: String(message.key), value: String(message.value) }),
    });

    await expect.poll(() => seen).toEqual(sent);
  });

  test("we read what kafkajs's producer sends: nulls, headers, and a time that the broker overrules", async () => {
    const { prefix, log } = await onePartition();
    const messages = [
      { key: null, value: 'a', headers: { trace: 'abc' }, timestamp: '1000' },
      { key: 'k', value: null },
      { key: 'k', value: Buffer.of(0xff, 0) },
    ];
    await (await outsideProducer()).send({ topic: `${prefix}commands`, messages });

    const read = follow(log, 'commands', 0);

    await read.reach(3);
    expect(read.records()).toMatchObject([
      { offset: 0, key: null, value: Buffer.from('a') },
      { offset: 1, key: 'k', value: Buffer.of() },
      { offset: 2, key: 'k', value: Buffer.of(0xff, 0) },
    ]);
    expect(read.records()[0]!.time).toBeGreaterThan(Date.now() - 600_000);
  });

  test("a topic on producers' time gives each record's own", async () => {
    const prefix = await handMadeTopics({ events: { 'message.timestamp.type': 'CreateTime' } });
    const read = follow(await openLog({ prefix }), 'events', 0);
    const times = [Date.now(), 1_000, Date.now() - 5];

    const messages = times.map((time) => ({ value: '', timestamp: String(time) }));
    await (await outsideProducer()).send({ topic: `${prefix}events`, messages });

    await read.reach(3);
    expect(read.records().map(({ time }) => time)).toEqual(times);
  });

  test.each(['gzip', 'snappy', 'lz4', 'zstd'])("reads %s, as Kafka's own code packs it", async (codec) => {
    const log = await openLog({ prefix: await handMadeTopics({ commands: { 'compression.type': codec } }) });
    const values = Array.from({ length: 400 }, (_, index) => `booking ${index} `.repeat(50));
    await log.append('commands', 0, records(...values));

    const read = follow(log, 'commands', 0);

    await read.reach(400);
    expect(read.values()).toEqual(values);
  });

  test('reads snappy as librdkafka packs it', async () => {
    const { prefix, log } = await onePartition();
    const original = CompressionCodecs[CompressionTypes.Snappy];
    onTestFinished(() => void (CompressionCodecs[CompressionTypes.Snappy] = original));
    CompressionCodecs[CompressionTypes.Snappy] = () => ({
      compress: ({ buffer }: { buffer: Buffer }) => compressSync(buffer),
    });
    const producer = await outsideProducer();
    await producer.send({
      topic: `${prefix}commands`,
      compression: CompressionTypes.Snappy,
      messages: [{ value: 'a' }],
    });

    const read = follow(log, 'commands', 0);

    await read.reach(1);
    expect(read.values()).toEqual(['a']);
  });

  test('a batch that cannot be unpacked stops nothing', async () => {
    const { prefix, log } = await onePartition();
    const messages = [{ value: Buffer.alloc(33 * 1024 * 1024) }, { value: Buffer.alloc(32 * 1024 * 1024) }];
    await (await outsideProducer()).send({ topic: `${prefix}commands`, compression: CompressionTypes.GZIP, messages });
    await log.append('commands', 0, records('after'));

    const read = follow(log, 'commands', 0);

    await read.reach(3);
    expect(read.records().map(({ value }) => value.length)).toEqual([0, 0, 5]);
  });

  test('aborted transactions and control records are passed over', async () => {
    const { prefix, log } = await onePartition();
    const producer = await outsideProducer({ transactionalId: prefix, idempotent: true, maxInFlightRequests: 1 });
    const live = follow(log, 'commands', 0);
    for (const ending of ['abort', 'commit', 'abort', 'commit'] as const) {
      const transaction = await producer.transaction();
      await transaction.send({ topic: `${prefix}commands`, messages: [{ value: ending }] });
      await transaction[ending]();
    }

    await live.reach(8);
    const later = follow(log, 'commands', 0);
    await later.reach(8);
    expect(live.values()).toEqual(['commit', 'commit']);
    expect(later.records().map(({ offset }) => offset)).toEqual([2, 6]);
  });

  test('a read from expired offsets is told of the gap, even if no record is left', async () => {
    const { prefix, log } = await onePartition();
    await log.append('commands', 0, records('a', 'b', 'c'));
    const admin = await connected(outsider().admin());
    await admin.fetchTopicMetadata({ topics: [`${prefix}commands`] });
    await admin.deleteTopicRecords({ topic: `${prefix}commands`, partitions: [{ partition: 0, offset: '3' }] });

    const read = follow(log, 'commands', 0, 1);

    await read.reach(3);
    expect(read.batches).toEqual([{ from: 3, next: 3, records: [] }]);
    expect(await log.bounds('commands')).toEqual([{ first: 3, end: 3 }]);
    await log.append('commands', 0, records('d'));
    await read.reach(4);
    expect(read.values()).toEqual(['d']);
  });

  test('a fresh reader gets through a vault that has really been compacted', async () => {
    const quickly = { 'segment.ms': '100', 'max.compaction.lag.ms': '100', 'min.cleanable.dirty.ratio': '0' };
    const log = await openLog({ prefix: await handMadeTopics({ vault: quickly }) });
    const put = (...pairs: [string, string][]) =>
      log.append(
        'vault',
        0,
        pairs.map(([key, value]) => ({ key, value })),
      );
    await put(['a', 'secret'], ['b', 'secret']);
    await put(['c', 'kept'], ['d', 'secret']);
    await put(['a', 'erased'], ['b', 'erased'], ['d', 'erased']);

    const readAfresh = async () => {
      // Only a later write closes a segment.
      const end = (await put(['nudge', ''])) + 1;
      const read = follow(log, 'vault', 0);
      await read.reach(end);
      read.abort();
      return { from: read.batches[0]!.from, values: read.values().filter(Boolean) };
    };

    await expect
      .poll(readAfresh, { interval: 200, timeout: 50_000 })
      .toEqual({ from: 0, values: ['kept', 'erased', 'erased', 'erased'] });
  });

  test('a caller that throws ends its own read and no other', async () => {
    const { log } = await onePartition();
    const other = follow(log, 'events', 0);
    await log.append('events', 0, records('a'));

    await expect(async () => {
      for await (const _ of log.read('events', 0, 0, new AbortController().signal)) throw new TypeError('a bug');
    }).rejects.toThrow('a bug');

    await log.append('events', 0, records('b'));
    await other.reach(2);
    expect(other.values()).toEqual(['a', 'b']);
  });

  test('an append that the broker will never take fails alone', async () => {
    const { log } = await onePartition();

    const results = await Promise.allSettled(
      ['a', 'x'.repeat(2_000_000), 'b'].map((value) => log.append('events', 0, records(value))),
    );

    expect(results).toMatchObject([{ value: 0 }, { status: 'rejected' }, { value: 1 }]);
  });
});
