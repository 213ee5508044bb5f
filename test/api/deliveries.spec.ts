import { describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import { MailServer } from '../system/mail-server.js';
import { deleteReplica } from '../system/replica-file.js';
import type { Agent } from '../system/site-handle.js';
import { startSystem, type System, type SystemOptions } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { LOOPBACK, WebhookReceiver, type ReceivedHook } from '../system/webhook-receiver.js';
import { book, problemOf } from './hotel-chain.js';
import { deliveriesOf, ofRoom, sorted, subscribe } from './watching.js';

const HOUR = 3_600_000;
const bookingsIn = (hooks: ReceivedHook[]) => hooks.map(({ payload }) => payload.data.notice?.bookingId);

async function aHotel(options: SystemOptions, settings: NonNullable<SystemOptions['settings']>): Promise<System> {
  const system = await startSystem({
    partitions: 3,
    ...options,
    settings: (site) => ({ webhooks: LOOPBACK, ...settings(site) }),
  });
  await system.addHotel('berlin', ['alder', 'birch', 'cedar']);
  return system;
}

const hook = (agent: Agent, webhookUrl: string, roomId = 'alder') =>
  subscribe(agent, { ...ofRoom(roomId), channels: ['webhook'], webhookUrl });

let day = 7;

async function bookSome(agent: Agent, count: number, fields = {}): Promise<string[]> {
  const ids = [];
  while (ids.length < count) ids.push((await book(agent, { ...hours(9, 10, ++day), ...fields })).id);
  return ids;
}

const drained = (agent: Agent) => expect.poll(() => deliveriesOf(agent, { status: 'pending' })).toEqual([]);

describe.each(bothLogs)('$name', ({ options, skip }) => {
  test.skipIf(skip)('three sites send one mail, and rebuilding them repeats nothing and drops nothing', async () => {
    await using smtp = await MailServer.start();
    await using receiver = await WebhookReceiver.start();
    await using system = await aHotel({ ...options, sites: 3 }, () => ({ mail: smtp.settings, backOff: [HOUR] }));
    const customer = { name: 'Ada Example', email: 'ada@guest.example' };
    await hook(system.sites[1].admin, receiver.url('/pms'));
    const delivered = await bookSome(system.sites[2].admin, 2, { customer });
    await sorted(system);
    await drained(system.admin);
    receiver.answer('/pms', 503);
    const waiting = await bookSome(system.admin, 3, { customer });
    await smtp.received(customer.email, 5);
    await expect
      .poll(() => deliveriesOf(system.admin, { status: 'pending' }))
      .toMatchObject([
        { attempts: 1, fault: { code: 'refused', status: 503 }, home: 'site-2', nextAttempt: expect.any(String) },
        { attempts: 0 },
        { attempts: 0 },
      ]);

    for (const site of system.sites) {
      await site.service.stop();
      await deleteReplica(site);
    }
    receiver.answer('/pms', 200);
    await system.start();
    const [head] = await deliveriesOf(system.admin, { status: 'pending' });
    await system.admin
      .post('/deliveries/retry')
      .send({ ids: [head!.id] })
      .expect(200);
    await sorted(system);
    await drained(system.admin);

    const hooks = receiver.at('/pms');
    expect(bookingsIn(hooks)).toEqual([...delivered, waiting[0], ...waiting]);
    expect(hooks[3]!.id).toBe(hooks[2]!.id);
    expect(smtp.mails).toHaveLength(5);
  });

  test.skipIf(skip)('when a site is lost, its subscriptions and its mail move to another', async () => {
    await using smtp = await MailServer.start();
    await using receiver = await WebhookReceiver.start();
    await using system = await aHotel({ ...options, sites: 2 }, () => ({ mail: smtp.settings, takeover: 1200 }));
    await system.admin.patch('/hotels/berlin').send({ site: 'site-2' }).expect(200);
    const { id, home } = await hook(system.sites[1].admin, receiver.url('/pms'));
    await sorted(system);

    await system.sites[1].service.stop();
    const ids = await bookSome(system.admin, 3, { customer: { name: 'Ada Example', email: 'ada@guest.example' } });
    await sorted(system);
    await drained(system.admin);
    await system.sites[1].service.start();
    await sorted(system);

    expect([home, (await system.sites[1].admin.get(`/subscriptions/${id}`)).body.home]).toEqual(['site-2', 'site-1']);
    expect(bookingsIn(receiver.at('/pms'))).toEqual(ids);
    expect(smtp.mails).toHaveLength(3);
  });
});

test('mail goes from the site that has a server, and what happened before there was one is not sent', async () => {
  await using smtp = await MailServer.start();
  let mail: MailServer['settings'] | undefined;
  await using system = await aHotel({ sites: 2 }, (site) => (site === 'site-2' ? { mail } : {}));
  const customer = { name: 'Ada Example', email: 'ada@guest.example' };
  await bookSome(system.admin, 1, { customer });
  await sorted(system);

  mail = smtp.settings;
  await system.sites[1].service.restart();
  await expect.poll(async () => (await system.admin.get('/sessions/current/mail')).body.available).toBe(true);
  const [id] = await bookSome(system.admin, 1, { customer });
  await sorted(system);
  await drained(system.admin);

  expect(smtp.mails.map(({ text }) => text)).toEqual([expect.stringContaining(id!)]);
});

test('a corrected address is sent the booking, and the mistyped one no longer', async () => {
  await using smtp = await MailServer.start();
  await using system = await aHotel({}, () => ({ mail: smtp.settings, backOff: [HOUR] }));
  smtp.refuse('ada@gest.example', 451);
  const [id] = await bookSome(system.admin, 1, { customer: { name: 'Ada', email: 'ada@gest.example' } });
  await expect.poll(() => deliveriesOf(system.admin, { status: 'pending' })).toMatchObject([{ attempts: 1 }]);
  const [waiting] = await deliveriesOf(system.admin, { status: 'pending' });
  smtp.accept('ada@gest.example');

  for (const name of ['Ada', 'Ada Example'])
    await system.admin
      .patch(`/bookings/${id}`)
      .send({ customer: { name, email: 'ada@guest.example' } })
      .expect(200);
  await system.admin
    .post('/deliveries/retry')
    .send({ ids: [waiting!.id] })
    .expect(200);
  await sorted(system);
  await drained(system.admin);

  expect(smtp.mails.map(({ recipient }) => recipient)).toEqual(['ada@guest.example']);
});

test('a delivery backs off, fails in the end, and is sent again by its owner under the same id', async () => {
  await using receiver = await WebhookReceiver.start();
  await using system = await aHotel({}, () => ({ backOff: [100, 300, 600] }));
  const [owner, other] = [await system.addUser({ role: 'manager' }), await system.addUser({ role: 'manager' })];
  await hook(owner.agent, receiver.url('/pms'));
  receiver.answer('/pms', 500);

  const ids = await bookSome(system.admin, 2);
  await expect.poll(() => deliveriesOf(owner.agent, { limit: 1 })).toHaveLength(2);
  const failed = await deliveriesOf(owner.agent, {});
  const tried = receiver.at('/pms').slice();
  receiver.answer('/pms', 200);
  const again = { ids: failed.map(({ id }) => id) };
  expect(await problemOf(other.agent.post('/deliveries/retry').send(again))).toBe('404 delivery-not-found');
  expect(await deliveriesOf(other.agent, {})).toEqual([]);
  await owner.agent.post('/deliveries/retry').send(again).expect(200);
  await drained(owner.agent);

  expect(failed).toMatchObject(ids.map((about) => ({ about, channel: 'webhook', fault: { status: 500 } })));
  expect(failed[0]!.attempts).toBeLessThanOrEqual(4);
  expect(tried).toHaveLength(failed[0]!.attempts + failed[1]!.attempts);
  expect(
    receiver
      .at('/pms')
      .slice(tried.length)
      .map(({ id }) => id),
  ).toEqual([...new Set(tried.map(({ id }) => id))]);
  expect(await deliveriesOf(system.admin, { status: 'delivered' })).toHaveLength(2);
});

test('a receiver that hangs delays nobody else, and is not sent what its subscriber has since lost sight of', async () => {
  await using receiver = await WebhookReceiver.start();
  await using system = await aHotel({}, () => ({}));
  const manager = await system.addUser({ role: 'manager', hotelId: 'berlin' });
  let release!: (status: number) => void;
  const held = new Promise<number>((resolve) => (release = resolve));
  receiver.answer('/slow', () => held);
  await hook(manager.agent, receiver.url('/slow'));
  await hook(manager.agent, receiver.url('/quick'));

  await book(system.admin, { ...hours(9, 10), rrule: 'FREQ=DAILY;COUNT=150' });
  const starts = (await receiver.received('/quick', 150)).map(({ payload }) => payload.data.notice?.start ?? '');
  expect([receiver.at('/slow').length, starts]).toEqual([1, [...new Set(starts)].sort()]);
  await system.admin.delete(`/users/${manager.id}`).expect(200);
  release(200);
  await drained(system.admin);

  expect(receiver.at('/slow')).toHaveLength(1);
  expect(await deliveriesOf(system.admin, { status: 'dropped' })).toHaveLength(149);
});

test('once all is sorted, the log is quiet', async () => {
  await using system = await aHotel({ sites: 2, partitions: 1 }, () => ({ takeover: 300 }));
  await subscribe(system.admin, { pattern: { kind: 'times', of: {}, count: 2, per: 'room', withinMinutes: 600 } });
  await bookSome(system.admin, 2);

  const grewIn = async (milliseconds: number) => {
    const before = (await system.decisions()).length;
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    return (await system.decisions()).length - before;
  };
  await expect.poll(() => grewIn(1200)).toBe(0);
});
