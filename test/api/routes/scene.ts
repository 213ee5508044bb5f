import type { InboxItem, PeopleFound } from '@roomlog/contracts';
import { afterAll, beforeAll, vi } from 'vitest';
import { MailServer } from '../../system/mail-server.js';
import { startSystem, type System } from '../../system/start-system.js';
import { LOOPBACK, WebhookReceiver } from '../../system/webhook-receiver.js';
import { dayIn, positionOf, type User } from '../hotel-chain.js';
import { deliveriesOf, inboxOf, subscribe } from '../watching.js';
import { CAST, STAFF } from './cast.js';
import { openInn } from './inn.js';
import { CONFIDENTIAL, IN_BERLIN, OPEN, PRIVATE, SECRET, Stage } from './stage.js';

/** So that a slow machine gets the usual answers, and not a 202 or a 503. */
const UNHURRIED = 120_000;

export type Scene = Awaited<ReturnType<typeof setScene>>;

/** One system for a suite. Its mail and its webhooks end on loopback, and it resolves no name. */
export function useScene(): () => Scene {
  let scene: Scene;
  const started: AsyncDisposable[] = [];
  beforeAll(async () => {
    const [smtp, receiver] = [await MailServer.start(), await WebhookReceiver.start()];
    started.push(smtp, receiver);
    const webhooks = { ...LOOPBACK, resolve: () => Promise.resolve([]) };
    const link = { silence: UNHURRIED };
    const system = await startSystem({
      partitions: 3,
      failover: true,
      patience: UNHURRIED,
      settings: () => ({ mail: smtp.settings, webhooks, ...link }),
    });
    started.unshift(system);
    scene = await setScene(system, smtp, receiver);

    const [site] = system.sites;
    link.silence = 100;
    await site.service.restart();
    await site.cutOff();
    await fillQueue(scene);
    link.silence = UNHURRIED;
    site.cable?.mend();
    await site.service.restart();
    await site.reconnect();
  });
  afterAll(async () => {
    for (const each of started) await each[Symbol.asyncDispose]();
  });
  return () => scene;
}

/** Two hotels, the cast, and a day in Berlin with something confidential wherever a read could find it. */
export async function setScene(system: System, smtp: MailServer, receiver: WebhookReceiver) {
  const stage = new Stage(system);
  const { admin } = system;
  const rooms = [{ id: 'alder' }, { id: 'birch' }, { id: 'cedar', policy: { approval: true } }, { id: 'elm' }];
  // The sample chain has one.
  if (!system.options.sample) await system.addHotel('berlin', [], 'Europe/Berlin');
  await system.addRooms(
    'berlin',
    rooms.map((room) => ({ ...room, name: `${IN_BERLIN} ${room.id}` })),
  );
  await system.addHotel('tokyo', ['fuji'], 'Asia/Tokyo');
  const cast = {} as Record<keyof typeof CAST, User>;
  for (const [who, roles] of Object.entries(CAST)) {
    const user = (cast[who as keyof typeof CAST] = await system.addUser(...roles));
    if (roles.length > 0) await subscribe(user.agent, { filter: { roomId: { prefix: 'elm' } } });
  }
  const position = positionOf(await admin.get('/sites'))['Roomlog-Position'];

  const day = dayIn(7);
  const morning = day('09:00', '10:00');
  const guests = [`${SECRET}@guest.example`, `${SECRET}-too@guest.example`];
  const [first, second] = guests.map((email) => ({ roomId: 'elm', customer: { ...CONFIDENTIAL.customer, email } }));
  const open = await stage.booking({ ...OPEN, private: false, ...morning, ...first, attendees: 10 });
  // Its first step was open, and is hidden since.
  const hidden = await stage.booking({ private: false, ...day('11:00', '12:00'), ...second, roomId: 'birch' });
  await admin.patch(`/bookings/${hidden}`).send({ private: true }).expect(200);
  await admin.patch(`/bookings/${hidden}`).send({ roomId: 'elm', overrideReason: SECRET }).expect(200);
  const series = await stage.booking({ roomId: 'elm', ...day('13:00', '14:00'), rrule: 'FREQ=DAILY;COUNT=2' });
  const event = await stage.event({
    parts: [{ roomId: 'elm', ...day('15:00', '16:00'), title: `${SECRET} keynote` }],
  });
  await stage.requested(cast.desk);
  await admin.patch('/rooms/elm').send({ capacity: 5 }).expect(200);

  const { id: actor, agent } = cast['chain admin'];
  await stage.post('/bookings', stage.aBooking(PRIVATE), agent);
  const commands = (await system.decisions()).map(({ command }) => command);
  const request = commands.find((command) => command?.actor === actor && command.request.type === 'BookRoom')!.id;

  const links: string[] = [];
  for (const guest of guests) {
    const [mail] = await smtp.received(guest, 1);
    links.push(/token=([\w.-]+)/.exec(mail!.text ?? '')![1]!);
  }
  const delivery = await firstOf(() => deliveriesOf(admin, { status: 'delivered' }));
  const isLast = ({ notice }: InboxItem) => notice?.bookingId === `${event}-1`;
  await firstOf(async () => (await inboxOf(agent)).filter(isLast));
  const { customers } = await stage.post<PeopleFound>('/personal-data/search', { q: SECRET });
  let turn = 0;
  return Object.assign(stage, {
    cast,
    inn: await openInn(stage, smtp),
    aWebhook: { filter: { title: 'Never' }, channels: ['webhook'], webhookUrl: receiver.url() },
    day: { ...day.whole, morning },
    the: { open, hidden, series, event, request, delivery, position, customers: customers.map(({ key }) => key) },
    /** The clerk's entries in the site's queue. The first has lost, and the others are confirmed. */
    queued: [] as string[],
    /** A link works only ten times an hour. */
    link: () => links[turn++ % links.length],
  });
}

async function fillQueue(scene: Scene): Promise<void> {
  const clash = { roomId: 'elm', ...scene.day.morning };
  for (const fields of [clash, ...STAFF.map(() => ({}))]) {
    const asked = scene.cast.desk.agent.post('/bookings').send(scene.aBooking({ ...PRIVATE, ...fields }));
    scene.queued.push((await asked.expect(202)).body.requestId);
  }
}

function firstOf(list: () => Promise<{ id: string }[]>): Promise<string> {
  const first = async () => (await list())[0]?.id ?? Promise.reject(new Error('the list is still empty'));
  return vi.waitFor(first, { timeout: 30_000 });
}
