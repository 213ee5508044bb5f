import { notificationView, type DeliveryView, type SubscriptionView } from '@roomlog/contracts';
import { Webhook } from 'standardwebhooks';
import { afterAll, expect, test } from 'vitest';
import { hours } from '../system/times.js';
import { LOOPBACK, WebhookReceiver, type ReceivedHook } from '../system/webhook-receiver.js';
import { book, take, useHotelChain } from './hotel-chain.js';

const receiver = await WebhookReceiver.start();
afterAll(() => receiver[Symbol.asyncDispose]());

/** Every address here is on loopback, and only 127.0.0.1 is allowed. */
const names = new Map([['inner.test', '127.0.0.2']]);
const resolve = async (name: string) => {
  const address = names.get(name);
  if (!address) throw new Error(`${name} is unknown`);
  return [{ address, family: 4 }];
};
const chain = useHotelChain({ sites: 1, settings: () => ({ webhooks: { ...LOOPBACK, resolve } }) });

const subscribe = (fields: object) => chain.admin.post('/subscriptions').send({ channels: ['webhook'], ...fields });

async function watchedRoom(fields: object = {}) {
  const roomId = await chain.room();
  const path = `/${roomId}?key=1`;
  const terms = { topic: { kind: 'room', id: roomId }, webhookUrl: receiver.url(path), ...fields };
  const subscription: SubscriptionView = (await subscribe(terms).expect(201)).body;
  return { roomId, path, ...subscription };
}

const verify = (secret = '', hook?: ReceivedHook) => new Webhook(secret).verify(hook?.body ?? '', hook?.headers ?? {});

const faultsOf = async (subscriptionId: string) =>
  (await chain.system.sites[0].list<DeliveryView>('/deliveries', { subscriptionId })).map(({ fault }) => fault);

const PATIENT = { timeout: 30_000 };

test('each step comes by itself, in order, and passes the check of the Standard Webhooks library', async () => {
  const { roomId, path, id, webhookSecret } = await watchedRoom();
  const series = await book(chain.admin, { roomId, ...hours(9, 10), title: 'Übung', rrule: 'FREQ=DAILY;COUNT=2' });
  const [first, second] = series.series?.occurrences.map((date) => date.id) ?? [];
  await take(chain.admin, second!, 'cancel');

  const hooks = await receiver.received(path, 3);

  expect(hooks.map(({ payload }) => [payload.type, payload.data.notice?.bookingId])).toEqual([
    ['booking.confirmed', first],
    ['booking.confirmed', second],
    ['booking.cancelled', second],
  ]);
  expect(new Set(hooks.map((hook) => hook.id)).size).toBe(3);
  for (const hook of hooks) {
    const data = notificationView.parse(hook.payload.data);
    expect(verify(webhookSecret, hook)).toMatchObject({ timestamp: data.at, data: { subscription: { id } } });
  }
});

test('patterns and vacancies have types of their own', async () => {
  const { roomId, path } = await watchedRoom({
    pattern: { kind: 'times', of: { type: 'booking.confirmed' }, count: 2, per: 'room', withinMinutes: 60 },
  });
  const { id } = await book(chain.admin, { roomId, ...hours(9, 10) });
  await book(chain.admin, { roomId, ...hours(10, 11) });
  await subscribe({ vacancy: { roomId, ...hours(9, 10) }, webhookUrl: receiver.url('/free') }).expect(201);
  await take(chain.admin, id, 'cancel');

  expect(await receiver.received(path)).toMatchObject([{ payload: { type: 'pattern.matched' } }]);
  expect(await receiver.received('/free')).toMatchObject([{ payload: { type: 'room.free' } }]);
});

test('a renewed secret signs from then on', async () => {
  const { roomId, path, id, webhookSecret } = await watchedRoom();
  const { body: renewed } = await chain.admin.post(`/subscriptions/${id}/secret`).expect(200);
  await book(chain.admin, { roomId, ...hours(9, 10) });

  const [hook] = await receiver.received(path);

  expect(verify(renewed.webhookSecret, hook)).toEqual(hook?.payload);
  expect(() => verify(webhookSecret, hook)).toThrow('No matching signature');
});

test('410 fails the delivery and switches the webhook off', async () => {
  const { roomId, path, id } = await watchedRoom({ channels: ['inbox', 'webhook'] });
  receiver.answer(path, 410);
  await book(chain.admin, { roomId, ...hours(9, 10) });

  await expect.poll(() => faultsOf(id), PATIENT).toEqual([{ code: 'refused', status: 410 }]);
  expect((await chain.admin.get(`/subscriptions/${id}`)).body.channels).toEqual(['inbox']);
});

test.for([
  ['http://127.0.0.2', 'not a public address'],
  ['http://0x7f000002', 'not a public address'],
  ['http://[::1]', 'not a public address'],
  ['http://inner.test', 'not a public address'],
  ['http://desk:secret@127.0.0.1', 'would not be sent'],
])('nobody can subscribe %s', async ([origin, why]) => {
  const { body } = await subscribe({ webhookUrl: `${origin}:${receiver.port}/` }).expect(400);

  expect(body.errors).toEqual([{ field: 'webhookUrl', message: expect.stringContaining(why!) }]);
});

test('a name that does not resolve is taken, and refused once it leads inside', async () => {
  const { roomId, id } = await watchedRoom({ webhookUrl: `http://later.test:${receiver.port}/later` });
  names.set('later.test', '127.0.0.2');
  await book(chain.admin, { roomId, ...hours(9, 10) });

  await expect.poll(() => faultsOf(id), PATIENT).toEqual([{ code: 'address-not-allowed' }]);
});
