import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { backUp, checkArchive, restore } from '@roomlog/backup';
import type { BookingView } from '@roomlog/contracts';
import { chainTip, openEmbeddedLog, sha256, TOPICS, type Topic } from '@roomlog/log';
import { replicaFile } from '@roomlog/site';
import type { Message } from 'kafkajs';
import { expect, onTestFinished, test } from 'vitest';
import { rebuild } from '../../apps/cli/src/rebuild/rebuild.js';
import { verify } from '../../apps/cli/src/verify/verify.js';
import { outsideProducer } from '../../libs/log/src/kafka/testing/clients.js';
import { brokers } from '../kafka/shared-broker.js';
import { finalAnswer } from '../system/final-answer.js';
import { decisionsOf, eachPartition, recordsOf } from '../system/records.js';
import { deleteReplica } from '../system/replica-file.js';
import { spreadHotel } from '../system/spread-hotel.js';
import { System } from '../system/start-system.js';
import { byId, nthBooking } from '../system/traffic.js';

const PARTITIONS = 2;
const noise = (bytes: number) => createHash('shake256', { outputLength: bytes }).update('noise').digest();
const nest = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

const SMALL = [
  null,
  '',
  noise(100),
  'null',
  '[]',
  '{"v":1,',
  '{"v":1,"personal":"Heron"}',
  '{"v":1,"personal":{"title":7,"customer":[]}}',
  '{"v":2,"personal":{"title":"Heron"}}',
  '{"v":1,"id":"odd","request":{"type":"BookRoom"}}',
];
const LARGE = [noise(900_000), nest(100_000), `{"v":1,"personal":{"title":${nest(100_000)}}}`];

/** Has the layout of a decision, and hashes that fit nothing. */
const lookalike = (v: number, n: number) => JSON.stringify({ v, n, prev: sha256('a'), rules: 1, hash: sha256('b') });

test.skipIf(!brokers)('garbage in all three topics stops nothing', { timeout: 180_000 }, async () => {
  await using system = new System({ log: 'kafka', sites: 2, partitions: PARTITIONS });
  const log = await system.openLog();
  onTestFinished(() => log.close());
  const producer = await outsideProducer();
  const produce = (topic: Topic, partition: number, messages: Message[]) =>
    producer.send({ topic: system.prefix + topic, messages: messages.map((message) => ({ ...message, partition })) });

  async function litter(partition: number): Promise<void> {
    const next = (await chainTip(log, partition)).number + 1;
    const lookalikes = [lookalike(2, next), lookalike(3, next), lookalike(2, 1e14), `{"id":0,"n":${next},"x":0}`];
    for (const topic of TOPICS) {
      const values = [...lookalikes, ...SMALL];
      const old = (await recordsOf(log, topic, partition)).filter(({ value }) => value.length < 2000).slice(0, 60);
      // Kafka itself refuses a compacted topic a record without a key.
      const keys = [topic === 'vault' ? '' : null, 'directory', noise(9)];
      await produce(topic, partition, [
        ...values.flatMap((value) => keys.map((key) => ({ key, value }))),
        ...old.map(({ key, value }) => ({ key, value })),
      ]);
    }
    // Under the key of every value so far, and of those that are to come.
    const { end = 0 } = (await log.bounds('commands'))[partition] ?? {};
    const stored = (await decisionsOf(log, partition)).flatMap(({ value }) => value ?? []);
    const coming = Array.from({ length: 20 }, (_, n) => `${partition}-1-${end + n}`);
    const messages = [...stored, ...coming].flatMap((key) => SMALL.map((value) => ({ key, value })));
    await produce('vault', partition, messages);
  }

  await eachPartition(log, litter);
  await system.start();
  const { a, b, hall, hotelId } = await spreadHotel(system, { a: {}, b: {}, hall: { sections: ['a', 'b'] } });
  const booked: BookingView[] = [];
  let sent = 0;
  async function bookSome(): Promise<void> {
    for (let count = 0; count < 6; count++) {
      const booking = nthBooking([a, b, hall], sent++);
      const site = system.sites[count % 2]!;
      const answer = await finalAnswer(site, site.admin.post('/bookings').send(booking));
      expect(answer, answer.text).toMatchObject({ status: 201, body: { title: booking.title } });
      booked.push(answer.body);
    }
  }

  await bookSome();
  const huge = async () => {
    for (const topic of TOPICS) for (const value of LARGE) await produce(topic, 0, [{ key: '0-1-0', value }]);
  };
  await Promise.all([bookSome(), huge()]);
  await eachPartition(log, litter);
  await bookSome();
  expect(system.sites[0].service.output).toContain('of the vault has garbage');

  // Now the garbage is the last that each partition holds, and is met by readers that know nothing.
  await system.stop();
  await eachPartition(log, litter);
  await rm(join(system.aggregators[0].dataFolder, 'snapshots'), { recursive: true });
  await deleteReplica(system.sites[1]);
  await system.start();
  await bookSome();
  await system.caughtUp();
  for (const site of system.sites) expect(byId(await site.list(`/bookings?hotelId=${hotelId}`))).toEqual(byId(booked));
  await system.stop();

  const open = () => system.openLog({ readOnly: true });
  await expect(rebuild(open, { data: system.sites[0].service.dataFolder })).resolves.toMatch(/^Rebuilt/);
  const replica = system.sites.map(({ service, name }) => replicaFile(service.dataFolder, name));
  const lines: string[] = [];
  expect(await verify(open, { replica }, (line) => lines.push(line)), lines.join('\n')).toBe(true);

  const { file } = await backUp(open, join(system.folder, 'all.roomlog'));
  const copy = await openEmbeddedLog({ file: join(system.folder, 'copy.sqlite'), partitions: PARTITIONS });
  await using _copy = { [Symbol.asyncDispose]: () => copy.close() };
  await restore(await checkArchive(file), copy);
  const values = (await eachPartition(copy, (partition) => recordsOf(copy, 'vault', partition))).flat();
  const titles = values.flatMap(({ value }) => JSON.parse(value.toString()).personal?.title ?? []);
  expect(titles.toSorted()).toEqual(booked.map(({ title }) => title).toSorted());
});
