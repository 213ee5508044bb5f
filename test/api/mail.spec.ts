import type { DeliveryView } from '@roomlog/contracts';
import supertest from 'supertest';
import { afterAll, describe, expect, test } from 'vitest';
import { SWITCHES_AN_HOUR } from '../../apps/site/src/mail/unsubscribing.js';
import { bothLogs } from '../system/deployments.js';
import { MailServer, type ReceivedMail } from '../system/mail-server.js';
import { book, dayIn, take, useHotelChain, type Chain } from './hotel-chain.js';
import { REASON } from './relocating.js';

const server = await MailServer.start();
afterAll(() => server[Symbol.asyncDispose]());

const day = dayIn(10);
/** Of a site that starts from now on. */
let patience: number | undefined;
let addresses = 0;
const newAddress = () => `person-${++addresses}@guests.example`;
const headingsOf = (mails: ReceivedMail[]) => mails.map(({ subject }) => subject?.split(':')[0]);
const headerOf = (mail: ReceivedMail | undefined, name: string) =>
  mail?.headerLines.find(({ key }) => key === name)?.line.replace(/^[^:]+:\s*/, '');

async function aMember(chain: Chain) {
  const [user, email] = [await chain.user('member'), newAddress()];
  await user.agent.patch('/sessions/current/mail').send({ email }).expect(200);
  return { ...user, email };
}

/** The link of a mail's header, at the second site, and with no session. */
function linkOf(chain: Chain, mail: ReceivedMail | undefined) {
  const { pathname, search } = new URL(headerOf(mail, 'list-unsubscribe')?.slice(1, -1) ?? '');
  const site = () => supertest(chain.otherSite.url);
  const press = (page: string) => site().post(pathname + /action="(.*?)"/.exec(page)?.[1]?.replaceAll('&amp;', '&'));
  return { path: pathname + search, site, press };
}

describe.each(bothLogs)('$name', ({ name, options, skip }) => {
  describe.skipIf(skip)('two sites that have a mail server', () => {
    const chain = useHotelChain({ ...options, settings: () => ({ mail: server.settings, patience }) });
    lifeOfABooking(chain);
    if (name === bothLogs[0]?.name) subscribersAndFaults(chain);
  });
});

function lifeOfABooking(chain: Chain) {
  test('organiser and customer each hear once of every step, in one thread', async () => {
    const [ann, roomId, toRoomId] = [await aMember(chain), await chain.room(), await chain.room({ name: 'Oak' })];
    const customer = { name: 'Grace Hopper', email: newAddress(), idNumber: 'X-4711' };
    const fields = { roomId, ...day('09:00', '10:00'), customer, bookedFor: ann.id, note: 'Pays late' };
    const { id } = await book(chain.admin, fields);
    await chain.admin.patch(`/bookings/${id}`).send(day('11:00', '12:30')).expect(200);
    const moves = [{ bookingId: id, version: 2, toRoomId }];
    await chain.admin.post('/relocations').send({ roomId, reason: REASON, moves }).expect(200);
    await take(chain.admin, id, 'cancel');

    const [own, theirs] = [await server.received(ann.email, 4), await server.received(customer.email, 4)];

    for (const mails of [own, theirs]) {
      expect(headingsOf(mails)).toEqual([
        'Booking confirmed',
        'Booking changed',
        'Change of room',
        'Booking cancelled',
      ]);
      expect(mails[0]?.from?.value).toEqual([{ name: 'Hotel berlin', address: server.settings.from }]);
      expect(headerOf(mails[0], 'auto-submitted')).toBe('auto-generated');
      expect(mails[1]?.text).toMatch(/11:00–12:30\s+\(was .*09:00–10:00\)/);
      expect(mails[2]?.text).toMatch(new RegExp(`Oak\\s+\\(was ${roomId}\\)`));
      expect(new Set(mails.map(({ messageId }) => messageId)).size).toBe(4);
      expect([...new Set(mails.map(({ references }) => references))]).toEqual([expect.stringContaining(id)]);
      expect(JSON.stringify(mails)).not.toMatch(/X-4711|Pays late/);
    }
    expect(own[0]?.html).toContain(`href="${server.settings.publicUrl}/bookings/${id}"`);
    expect(own[2]?.text).toContain(REASON);
    expect(JSON.stringify(theirs)).not.toContain('/bookings/');
  });

  test('an offer from the waitlist names its deadline', async () => {
    const [ann, email] = [await aMember(chain), newAddress()];
    const slot = { roomId: await chain.room(), ...day('09:00', '10:00') };
    const first = await book(chain.admin, slot);
    const customer = { name: 'Grace', email };
    const { id } = await book(chain.admin, { ...slot, waitlist: true, bookedFor: ann.id, customer });
    await take(chain.admin, first.id, 'cancel');

    for (const address of [ann.email, email]) {
      const mails = await server.received(address, 2);
      const { holdUntil } = (await chain.admin.get(`/bookings/${id}`)).body;
      expect(headingsOf(mails)).toEqual(['On the waitlist', 'Offer from the waitlist']);
      expect(mails[1]?.text).toMatch(new RegExp(`for you until .*, ${holdUntil.slice(11, 16)}\\.`));
    }
  });

  test('both are reminded', async () => {
    const [ann, email] = [await aMember(chain), newAddress()];
    // A booking that is made after its reminder is due gets none, so a slow machine needs a longer run-up.
    for (let runUp = 1000, due = 0; due <= Date.now(); runUp *= 2) {
      const roomId = await chain.room();
      due = Date.now() + runUp;
      const [start, end] = [24, 25].map((hours) => new Date(due + hours * 3_600_000).toISOString());
      await book(chain.admin, { roomId, start, end, bookedFor: ann.id, customer: { name: 'Grace', email } });
      await chain.system.caughtUp();
    }

    for (const address of [ann.email, email]) {
      await expect.poll(() => headingsOf(server.to(address)), { timeout: 30_000 }).toContain('Reminder');
    }
  });

  test('a series gives one mail, with all its dates', async () => {
    const [ann, roomId] = [await aMember(chain), await chain.room()];
    const { id } = await book(ann.agent, { roomId, ...day('09:00', '10:00'), rrule: 'FREQ=DAILY;COUNT=3' });
    await take(ann.agent, id, 'cancel');

    const mails = await server.received(ann.email, 2);

    expect(headingsOf(mails)).toEqual(['Booking confirmed', 'Booking cancelled']);
    expect(mails[0]?.text?.match(/09:00–10:00/g)).toHaveLength(3);
  });
}

function subscribersAndFaults(chain: Chain) {
  test("a subscription's mail shows only what its reader may see, and one click stops it", async () => {
    const [bob, roomId] = [await aMember(chain), await chain.room()];
    const terms = { name: 'My room', topic: { kind: 'room', id: roomId }, channels: ['inbox', 'mail'] };
    const { id } = (await bob.agent.post('/subscriptions').send(terms).expect(201)).body;
    const channels = async () => (await (await chain.elsewhere(bob)).get(`/subscriptions/${id}`)).body.channels;
    await book(chain.admin, { roomId, ...day('09:00', '10:00'), title: 'Merger', private: true });

    const [mail] = await server.received(bob.email);
    const { path, site, press } = linkOf(chain, mail);

    expect(mail?.text).toContain('“My room”');
    expect(mail?.text).toContain(server.settings.publicUrl + path);
    expect(JSON.stringify(mail)).not.toContain('Merger');
    expect(headerOf(mail, 'list-unsubscribe-post')).toBe('List-Unsubscribe=One-Click');

    await site()
      .get(path)
      .expect(200, /<button>Unsubscribe/);
    expect(await channels()).toEqual(['inbox', 'mail']);
    await site().post(path).field('List-Unsubscribe', 'One-Click').expect(200);
    const page = await site().post(path).type('form').send('List-Unsubscribe=One-Click').expect(200);
    expect(await channels()).toEqual(['inbox']);
    await press(page.text).expect(200, /subscribed again/);
    expect(await channels()).toEqual(['inbox', 'mail']);

    await bob.agent.delete(`/subscriptions/${id}`);
    await site()
      .post(path)
      .expect(200, /has ended/);
  });

  test('a customer who has unsubscribed gets nothing until they undo it', async () => {
    const [ann, roomId, email] = [await aMember(chain), await chain.room(), newAddress()];
    const bookAs = (title: string, from: string, to: string) =>
      book(chain.admin, { roomId, ...day(from, to), title, bookedFor: ann.id, customer: { name: 'Grace', email } });
    await bookAs('First', '09:00', '10:00');
    const { path, site, press } = linkOf(chain, (await server.received(email))[0]);

    const page = await press((await site().get(path)).text).expect(200, /You are unsubscribed/);
    await chain.system.caughtUp();
    await bookAs('Second', '10:00', '11:00');
    await server.received(ann.email, 2);
    await press(page.text).expect(200);
    await chain.system.caughtUp();
    await bookAs('Third', '11:00', '12:00');

    expect((await server.received(email, 2))[1]?.subject).toContain('Third');
  });

  test('an altered link does nothing, and a right one cannot fill the log', async () => {
    const [ann, bob] = [await aMember(chain), await aMember(chain)];
    await book(ann.agent, { roomId: await chain.room(), ...day('09:00', '10:00') });
    const { path, site } = linkOf(chain, (await server.received(ann.email))[0]);

    for (const altered of [path.replace(ann.id, bob.id), path.replace('.own.', '.sub-1.'), path.slice(0, -1)]) {
      await site()
        .post(altered)
        .expect(404, /does not work/);
    }
    for (let count = 0; count < SWITCHES_AN_HOUR; count++) await site().post(path).expect(200);
    await site().post(`${path}&undo=true`).expect(429);

    const decisions = await chain.system.decisions();
    const switches = decisions.filter(({ command }) => command?.request.type === 'SwitchLetters');
    expect(switches.filter(({ command }) => command?.actor === ann.id)).toHaveLength(SWITCHES_AN_HOUR);
    expect((await (await chain.elsewhere(ann)).get('/sessions/current/mail')).body.letters).toBe(false);
  });

  test('a refused mail is listed as failed, and can be sent again', async () => {
    const ann = await aMember(chain);
    server.refuse(ann.email);
    const { id } = await book(ann.agent, { roomId: await chain.room(), ...day('09:00', '10:00') });
    const failed = async (): Promise<DeliveryView[]> => (await ann.agent.get('/deliveries').expect(200)).body.items;

    await expect
      .poll(failed, { timeout: 30_000 })
      .toMatchObject([{ about: id, fault: { code: 'refused', status: 550 } }]);
    const ids = (await failed()).map((delivery) => delivery.id);
    server.accept(ann.email);
    await ann.agent.post('/deliveries/retry').send({ ids }).expect(200);

    expect(await server.received(ann.email)).toMatchObject([{ messageId: expect.stringContaining(ids[0]!) }]);
  });

  test('a link says so if the log has not decided', async () => {
    const ann = await aMember(chain);
    await book(ann.agent, { roomId: await chain.room(), ...day('09:00', '10:00') });
    const { path, site } = linkOf(chain, (await server.received(ann.email))[0]);
    await chain.otherSite.service.stop();
    patience = 500;
    await chain.otherSite.service.start().finally(() => (patience = undefined));
    await chain.system.aggregators[0].stop();

    await site()
      .post(path)
      .expect(202, /Not confirmed yet[^]*Try again/);
    await chain.system.aggregators[0].start();
  });
}
