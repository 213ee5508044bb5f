import type { InboxItem } from '@roomlog/contracts';
import { afterAll, expect, test } from 'vitest';
import { MailServer } from '../system/mail-server.js';
import { LOOPBACK, WebhookReceiver } from '../system/webhook-receiver.js';
import { book, dayIn, take, useHotelChain } from './hotel-chain.js';
import { imported } from './importing.js';

const [server, receiver] = await Promise.all([MailServer.start(), WebhookReceiver.start()]);
afterAll(() => Promise.all([server[Symbol.asyncDispose](), receiver[Symbol.asyncDispose]()]));

const chain = useHotelChain({ sites: 1, settings: () => ({ mail: server.settings, webhooks: LOOPBACK }) });
const headingsTo = (address: string) => server.to(address).map(({ subject }) => subject?.split(':')[0]);

async function aManager(email: string) {
  const user = await chain.user('manager');
  await user.agent.patch('/sessions/current/mail').send({ email }).expect(200);
  return user;
}

test('only webhooks hear of an imported booking, and everyone of what then becomes of it', async () => {
  const [importer, watcher] = [await aManager('importer@hotel.example'), await aManager('watcher@hotel.example')];
  const topic = { kind: 'room', id: 'alder' };
  await watcher.agent
    .post('/subscriptions')
    .send({ topic, channels: ['inbox', 'mail'] })
    .expect(201);
  await chain.admin
    .post('/subscriptions')
    .send({ topic, channels: ['webhook'], webhookUrl: receiver.url('/sign') })
    .expect(201);
  const { start, end } = dayIn(10)('09:00', '10:00');
  const file = `room,start,end,title,customer,email\nalder,${start},${end},Review,Ada,ada@guests.example`;

  const { rows } = await imported(importer.agent, file, { hotelId: 'berlin' });
  await take(chain.admin, rows[0]!.bookingId!, 'cancel');

  for (const address of ['importer@hotel.example', 'watcher@hotel.example', 'ada@guests.example']) {
    await server.received(address, 1);
    expect(headingsTo(address)).toEqual([expect.stringMatching(/cancelled/i)]);
  }
  expect((await watcher.agent.get('/inbox')).body.items as InboxItem[]).toHaveLength(1);
  const hooks = await receiver.received('/sign', 2);
  expect(hooks.map(({ payload }) => payload.type)).toEqual(['booking.confirmed', 'booking.cancelled']);
});

test('nobody is reminded of an imported booking', async () => {
  const [importer, other] = [await aManager('busy@hotel.example'), await aManager('other@hotel.example')];
  // A booking that is made after its reminder is due gets none, so a slow machine needs a longer run-up.
  for (let runUp = 700, due = 0; due <= Date.now(); runUp *= 2) {
    const [one, roomId] = [await chain.room(), await chain.room()];
    due = Date.now() + runUp;
    const [start, end] = [24, 25].map((hours) => new Date(due + hours * 3_600_000).toISOString()) as [string, string];
    const file = `room,start,end,title,customer,email\n${one},${start},${end},Review,Bo,bo@guests.example`;
    expect(await imported(importer.agent, file, { hotelId: 'berlin' })).toMatchObject({
      accepted: 1,
    });
    await book(other.agent, { roomId, start, end });
  }

  await expect.poll(() => headingsTo('other@hotel.example'), { timeout: 30_000 }).toContain('Reminder');

  const posts = (await chain.system.decisions()).filter(({ command }) => command?.request.type === 'PostNotifications');
  const reminded = JSON.stringify(posts).match(/\{[^{}]*"kind":"reminder"[^{}]*\}/g) ?? [];
  expect(new Set(reminded.map((each) => JSON.parse(each).to))).toEqual(new Set([other.id]));
});
