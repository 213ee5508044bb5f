import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { freePort, startBroker, type Broker } from '../../../../test/kafka/broker.js';
import { canStartBroker, uniquePrefix } from '../../../../test/kafka/shared-broker.js';
import { Line } from './line.js';
import { connected, openLog, outsider } from './testing/clients.js';
import { follow, own, records } from './testing/reading.js';

const SLOW = 120_000;

describe.skipIf(!canStartBroker)('a single Kafka broker', { timeout: SLOW }, () => {
  test('is killed and comes back, and reads, appends and ownership carry on', async () => {
    const options = { port: await freePort(), folder: await mkdtemp(join(tmpdir(), 'roomlog-kafka-')) };
    onTestFinished(() => rm(options.folder, { recursive: true }));
    const first = await startBroker(options);
    onTestFinished(() => first.stop());
    const log = await openLog({ brokers: [first.address], partitions: 1, fsync: true });
    const [read, owner] = [follow(log, 'events', 0), await own(log)];
    await log.append('events', 0, records('before'));

    process.kill(first.pid, 'SIGKILL');
    await first.exited;
    await expect.poll(() => owner.working()).toEqual([]);

    const hopeless = log.append('events', 0, records('given up'));
    const realNow = performance.now.bind(performance);
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => realNow() + 30_000);
    await expect(hopeless).rejects.toThrow(/could not append to .*ECONNREFUSED/);
    clock.mockRestore();

    const second = await startBroker(options);
    onTestFinished(async () => {
      await log.close();
      process.kill(second.pid, 'SIGKILL');
      await second.exited;
    });

    expect(await log.append('events', 0, records('after'))).toBe(1);
    await read.reach(2);
    expect(read.values()).toEqual(['before', 'after']);
    await expect.poll(() => owner.working()).toEqual([0]);
  });
});

describe.skipIf(!canStartBroker)('three Kafka brokers', { timeout: SLOW }, () => {
  const cluster: Broker[] = [];

  beforeAll(async () => {
    const properties = { 'broker.session.timeout.ms': 5_000, 'broker.heartbeat.interval.ms': 500 };
    const first = await startBroker({ properties });
    cluster.push(first);
    const addBroker = async (nodeId: number) => {
      cluster[nodeId - 1] = await startBroker({ properties, joins: { controller: first.controller, nodeId } });
    };
    await Promise.all([addBroker(2), addBroker(3)]);
  }, SLOW);
  afterAll(() => Promise.all(cluster.map((broker) => broker.stop())));

  test('refuse a topic with one replica', async () => {
    const [prefix, brokers] = [uniquePrefix(), cluster.map(({ address }) => address)];
    const admin = await connected(outsider(brokers).admin());
    await expect.poll(async () => (await admin.describeCluster()).brokers).toHaveLength(3);
    await admin.createTopics({ topics: [{ topic: `${prefix}events`, replicationFactor: 1 }], waitForLeaders: false });

    await expect(openLog({ brokers, prefix, partitions: 1 })).rejects.toThrow(`give ${prefix}events 3 replicas`);
  });

  test('lose nothing and keep the order when a leader hangs', async () => {
    const hanging = cluster[2]!;
    // Of three partitions, each broker leads one.
    const partitions = [0, 1, 2];
    const log = await openLog({ brokers: [hanging.address], partitions: 3, fsync: true });
    const reads = partitions.map((partition) => follow(log, 'events', partition));
    const appendToAll = (value: string) => Promise.all(partitions.map((p) => log.append('events', p, records(value))));
    await appendToAll('before');
    const admin = await connected(outsider([cluster[0]!.address]).admin());
    const unreplicated = { topic: 'unreplicated', numPartitions: 3, replicationFactor: 1 };
    await admin.createTopics({ topics: [unreplicated], waitForLeaders: false });
    await admin.disconnect();

    process.kill(hanging.pid, 'SIGSTOP');
    const during = appendToAll('during');
    await new Promise(setImmediate);
    await Promise.all([during, appendToAll('behind')]);
    const lasts = await appendToAll('after');

    for (const [partition, read] of reads.entries()) {
      await read.reach(lasts[partition]! + 1);
      expect(read.records().map(({ offset }) => offset)).toEqual([...Array(lasts[partition]! + 1).keys()]);
      // A retry may store a record twice.
      expect([...new Set(read.values())]).toEqual(['before', 'during', 'behind', 'after']);
    }
    expect((await log.bounds('events')).map(({ end }) => end - 1)).toEqual(lasts);

    // A partition that is left without a leader hides no other.
    const line = new Line(cluster[0]!.address, { brokers: [], prefix: '', fsync: true, create: false });
    onTestFinished(() => line.close());
    const leaders = async () =>
      (await line.metadata(['unreplicated'])).topicMetadata[0]!.partitionMetadata.map(({ leader }) => leader).sort();
    await expect.poll(leaders).toEqual([-1, 1, 2]);
  });
});
