import { createHash } from 'node:crypto';
import type { Message } from 'kafkajs';
import { expect, test } from 'vitest';
import { outsideProducer } from '../../libs/log/src/kafka/testing/clients.js';
import { brokers } from '../kafka/shared-broker.js';
import { decisionsOf } from '../system/records.js';
import { startSystem, type System } from '../system/start-system.js';
import { at, hours } from '../system/times.js';

/** Written out by hand, as the author of another program would. */
function command(id: string, hour: number, changes: object = {}): string {
  return JSON.stringify({
    v: 1,
    id,
    deadline: Date.now() + 60_000,
    actor: 'kiosk',
    site: 'lobby',
    request: { type: 'BookRoom', roomId: 'hall', start: Date.parse(at(7, hour)), end: Date.parse(at(7, hour + 1)) },
    personal: { title: 'From the kiosk', customer: { name: 'Odile Vantongeren' } },
    ...changes,
  });
}

async function producerFor({ prefix }: System) {
  const producer = await outsideProducer();
  return async (message: Message) => {
    const [sent] = await producer.send({ topic: `${prefix}commands`, messages: [{ key: 'hall', ...message }] });
    return { partition: sent?.partition ?? -1, offset: Number(sent?.baseOffset) };
  };
}

test.skipIf(!brokers)('a program books straight through Kafka, and its bad commands stop nothing', async () => {
  await using system = await startSystem({ log: 'kafka' });
  await system.addHotel('grand', ['hall']);
  const [site] = system.sites;
  using stream = await site.stream({ roomId: 'hall' });
  const produce = await producerFor(system);
  const outcomeOf = async (message: Message) => {
    const { partition, offset } = await produce(message);
    const find = async () => (await decisionsOf(system.log, partition)).find((decision) => decision.offset === offset);
    await expect.poll(find).toBeDefined();
    return { partition, status: 'undecided', ...(await find())?.outcome };
  };

  const { partition: home, status } = await outcomeOf({ value: command('first', 9) });
  expect(status).toBe('accepted');
  await expect.poll(() => stream.events).toMatchObject([{ data: { site: 'lobby', title: 'From the kiosk' } }]);
  expect(await outcomeOf({ value: command('first', 9) })).toMatchObject({ status: 'duplicate' });

  const garbled = '{"personal": "Odile Vantongeren';
  const sha256 = createHash('sha256').update(garbled).digest('base64url');
  const bad: [Message, object][] = [
    [{ value: garbled }, { reason: 'unreadable', sha256 }],
    [{ value: null }, { reason: 'unreadable' }],
    [{ value: Buffer.of(0xff, 0xfe, 0) }, { reason: 'unreadable' }],
    [{ value: command('newer', 10, { v: 2 }) }, { reason: 'unreadable' }],
    [{ value: command('odd', 10, { 'Odile Vantongeren': true }) }, { reason: 'unreadable' }],
    [{ value: command('untitled', 10, { personal: {} }) }, { reason: 'unreadable' }],
    [{ value: command('huge', 10, { personal: { title: 'Odile '.repeat(100_000) } }) }, { reason: 'oversized' }],
    [
      { value: command('astray', 10), partition: (home + 1) % system.log.partitions },
      { reason: 'misrouted', belongsIn: home },
    ],
    [{ value: command('stale', 10, { deadline: Date.now() - 60_000 }) }, { reason: 'late' }],
    [{ value: command('second', 9) }, { reason: 'room-taken' }],
  ];
  for (const [message, refusal] of bad) expect(await outcomeOf(message)).toMatchObject({ status: 'refused', refusal });

  expect(await outcomeOf({ value: command('last', 10) })).toMatchObject({ status: 'accepted' });
  await site.admin
    .post('/bookings')
    .send({ roomId: 'hall', ...hours(11, 12), title: 'From the desk' })
    .expect(201);
  const fromKiosk = { title: 'From the kiosk', customer: { name: 'Odile Vantongeren' } };
  expect(await site.list('/bookings')).toMatchObject([fromKiosk, fromKiosk, { title: 'From the desk' }]);
  await site.root.get('/health/ready').expect(200);
  expect(JSON.stringify(await system.decisions())).not.toContain('Odile');
  const [verify, replay] = await Promise.all([system.roomlog('audit', 'verify'), system.roomlog('audit', 'replay')]);
  expect(verify.code).toBe(0);
  for (const reason of ['unreadable', 'oversized', 'misrouted']) expect(replay.stdout).toContain(`refused: ${reason}`);
});
