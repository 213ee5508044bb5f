import { createHook } from 'node:async_hooks';
import { Socket } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { brokers, uniquePrefix } from '../../../../test/kafka/shared-broker.js';
import { Line } from './line.js';
import { openLog } from './testing/clients.js';
import { follow, records } from './testing/reading.js';
import { fetchExchange } from './wire/fetch.js';

describe.skipIf(!brokers)('connections to Kafka', () => {
  const watch = <Method extends 'setNoDelay' | 'write'>(method: Method) => {
    const spy = vi.spyOn(Socket.prototype, method);
    onTestFinished(() => spy.mockRestore());
    return spy;
  };
  const requests = (write: { mock: { calls: unknown[][] } }, apiKey: number) =>
    write.mock.calls
      .map(([frame]) => frame)
      .filter((frame) => Buffer.isBuffer(frame) && frame.readInt16BE(4) === apiKey) as Buffer[];

  test("have Nagle's algorithm off", async () => {
    const setNoDelay = watch('setNoDelay');

    await openLog({ partitions: 1 });

    expect(setNoDelay).toHaveBeenCalledWith(true);
  });

  test('spin no timer while they wait', async () => {
    const prefix = uniquePrefix();
    await (await openLog({ prefix, partitions: 1 })).append('vault', 0, records('a'));
    const line = new Line(brokers![0]!, { brokers: brokers!, prefix, fsync: false, create: false });
    onTestFinished(() => line.close());
    await line.metadata([]);
    let timers = 0;
    const hook = createHook({ init: (_, type) => (timers += Number(type === 'Timeout')) }).enable();

    await line.send(fetchExchange([{ topic: `${prefix}vault`, partition: 0, offset: 1 }], 500), 500);

    hook.disable();
    expect(timers).toBeLessThan(10);
  });

  test('carry appends made together in one request a broker, for all replicas and with no producer id', async () => {
    const log = await openLog({ partitions: 1 });
    await log.append('events', 0, records('warm'));
    const write = watch('write');

    await Promise.all(Array.from({ length: 2_000 }, () => log.append('events', 0, records('a'))));

    const [request, ...others] = requests(write, 0);
    expect(others).toEqual([]);
    expect([request!.readInt16BE(21), request!.readInt16BE(23)]).toEqual([-1, -1]); // no transaction; acks
    const batch = request!.subarray(request!.indexOf('events') + 18);
    expect(batch.readBigInt64BE(43)).toBe(-1n);
  });

  test('carry one fetch for all the reads at an offset, which share its records', async () => {
    const log = await openLog({ partitions: 1 });
    await log.append('events', 0, records('a'));

    const reads = [1, 2, 3].map(() => follow(log, 'events', 0));

    for (const read of reads) await read.reach(1);
    expect(new Set(reads.map((read) => read.records()[0])).size).toBe(1);
  });

  test('fetch for a new read while a long poll is still waiting', async () => {
    const log = await openLog({ partitions: 1 });
    await Promise.all([log.append('events', 0, records('a')), log.append('vault', 0, records('b'))]);
    await follow(log, 'events', 0).reach(1);
    const write = watch('write');

    // A fetch that had waited for the poll of `events` would name both. That poll may also end just then by chance.
    const firstFetchNamesEvents = async () => {
      write.mockClear();
      const read = follow(log, 'vault', 0);
      await read.reach(1);
      read.abort();
      return requests(write, 1)
        .find((request) => request.includes('vault'))
        ?.includes('events');
    };

    await expect.poll(firstFetchNamesEvents).toBe(false);
  });
});
