import type { Contest, FreeTimes, GuestWish, NewRoom, PeopleFound } from '@roomlog/contracts';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { DirectoryView } from '../../apps/site/src/directory/directory-view.js';
import { Allowances, CALLS_A_MINUTE, MAILS_AN_HOUR } from '../../apps/site/src/guests/allowances.js';
import { seal, unseal } from '../../apps/site/src/guests/sealed-wish.js';
import { bothLogs } from '../system/deployments.js';
import { MailServer } from '../system/mail-server.js';
import { startSystem } from '../system/start-system.js';
import { quickToNotice } from './cut-off-site.js';
import { askAsGuest, aWish, follow, linkIn, press, tokenIn } from './guest.js';
import { book, bookingsOf, dayIn, historyOf, problemOf, take, useHotelChain, type Chain } from './hotel-chain.js';
import { Stage } from './routes/stage.js';

const smtp = await MailServer.start();
afterAll(() => smtp[Symbol.asyncDispose]());

const day = dayIn(10);
const PERSONAL = /Quillfeather|parrot|5550199/;
const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

const laterTokenTo = async (email: string) => tokenIn((await smtp.received(email, 2))[1]);

function guestsOf(chain: Chain) {
  const [here, there] = [() => chain.system.sites[0], () => chain.otherSite];
  async function ask(fields: Partial<GuestWish> = {}, room: Partial<NewRoom> = {}) {
    const roomId = fields.roomId ?? (await chain.room(room));
    return { roomId, ...(await askAsGuest(here(), smtp, { roomId, ...day('09:00', '11:00'), ...fields })) };
  }
  async function confirmed(...given: Parameters<typeof ask>) {
    const guest = await ask(...given);
    return { ...guest, id: (await follow(here(), 'confirm', guest.token)).reference! };
  }
  const post = (fields: Partial<GuestWish>) =>
    here()
      .anonymous.post('/public/requests')
      .send(aWish({ roomId: 'alder', ...day('09:00', '11:00'), ...fields }));
  return { here, there, ask, confirmed, post };
}

describe.each(bothLogs)('$name', ({ name, options, skip }) => {
  describe.skipIf(skip)('a hotel that is open to guests', () => {
    const chain = useHotelChain({ ...options, settings: () => ({ mail: smtp.settings, trustProxy: '127.0.0.1' }) });
    beforeAll(() => chain.admin.patch('/hotels/berlin').send({ guestBooking: true }).expect(200));
    wholeWay(chain);
    if (name !== bothLogs[0]?.name) return;
    publicPage(chain);
    links(chain);
    asking(chain);
  });
});

function wholeWay(chain: Chain) {
  const { here, there, ask } = guestsOf(chain);

  test('a guest asks, confirms at two sites at once, is approved and moved, and cancels', async () => {
    const { roomId, token, mail, email } = await ask();
    expect(linkIn(mail).href).toBe(`${smtp.settings.publicUrl}/guest/berlin/request#${token}`);
    expect(JSON.stringify(mail)).not.toMatch(PERSONAL);
    expect(
      token
        .split('.')
        .map((part) => Buffer.from(part, 'base64url').toString())
        .join(),
    ).not.toMatch(PERSONAL);
    expect(await follow(there(), 'state', token)).toMatchObject({ status: 'unconfirmed', name: 'Grace Quillfeather' });
    expect((await chain.system.decisions()).filter(({ command }) => command?.actor === 'guest')).toEqual([]);

    const [first, second] = await Promise.all([follow(here(), 'confirm', token), follow(there(), 'confirm', token)]);
    const id = first.reference!;
    expect([first.status, second]).toEqual(['requested', first]);
    const contests = await here().list<Contest>('/approvals', { hotelId: 'berlin', roomId });
    const customer = { name: 'Grace Quillfeather', email, phone: '+49 30 5550199' };
    expect(contests).toMatchObject([{ requests: [{ id, via: 'guest', private: true, attendees: 6, customer }] }]);

    await take(chain.admin, id, 'approve');
    const approved = await follow(there(), 'state', token);
    expect([approved.status, approved.cancellable, approved.moved]).toEqual(['confirmed', true, undefined]);
    const changes = { roomId: await chain.room({ name: 'Oak' }), note: 'Pays late' };
    await chain.admin.patch(`/bookings/${id}`).send(changes).expect(200);
    const moved = await follow(there(), 'state', token);
    expect(moved).toMatchObject({ roomName: 'Oak', moved: true, purpose: 'Wake for a parrot' });
    expect(JSON.stringify(moved)).not.toContain('Pays late');

    const later = await laterTokenTo(email);
    expect(await follow(there(), 'cancel', later)).toMatchObject({ status: 'cancelled', cancellable: false });
    expect(await follow(here(), 'cancel', token)).toMatchObject({ status: 'cancelled' });
    expect((await smtp.received(email, 5)).slice(1).map(({ subject }) => subject?.split(':')[0])).toEqual([
      'Request received',
      'Request approved',
      'Booking changed',
      'Booking cancelled',
    ]);
    const guest = { id: 'guest', name: 'Online guest' };
    expect(await historyOf(chain.admin, id)).toMatchObject([{ actor: guest }, {}, {}, { actor: guest }]);
    expect((await chain.admin.get('/audit').query({ roomId }).expect(200)).text).toContain(JSON.stringify(guest));
  });
}

function publicPage(chain: Chain) {
  const { here, post, confirmed } = guestsOf(chain);
  const get = (path: string) => here().anonymous.get(`/public${path}`);

  test('the page is the same 404 for a hotel that has it off, is retired or does not exist', async () => {
    await chain.admin
      .post('/hotels')
      .send({ id: 'gone', name: 'Gone', timeZone: 'UTC', guestBooking: true })
      .expect(201);
    await get('/hotels/gone').expect(200);
    await chain.admin.delete('/hotels/gone').expect(200);
    const paths = ['tokyo', 'gone', 'never'].flatMap((id) => [
      `/hotels/${id}`,
      `/hotels/${id}/free-times?date=${day.date}`,
    ]);

    const answers = await Promise.all([...paths.map(get), post({ roomId: 'fuji' }), post({ roomId: 'never' })]);

    expect([...new Set(answers.map(({ status, text }) => `${status} ${text}`))]).toEqual([
      expect.stringMatching(/^404/),
    ]);
  });

  test('the page shows the rooms that a member could book, their photos and free times, and nothing else', async () => {
    const policy = { openingHours: [{ days: [...DAYS], from: '08:00', to: '18:00' }], namedBookers: ['user-1'] };
    const layouts = { theatre: { capacity: 30, setupMinutes: 60 } };
    const roomId = await chain.room({ name: 'Yew', amenities: ['projector'], teardownMinutes: 15, layouts, policy });
    const kept = await chain.room({ policy: { bookableBy: 'desk' } });
    const picture = await new Stage(chain.system).picture();
    const addPhoto = async (id: string) =>
      (await chain.admin.post(`/rooms/${id}/photos`).type('png').send(picture)).body.photos;
    const [photos, hidden] = [await addPhoto(roomId), await addPhoto(kept)];
    await book(chain.admin, { roomId, ...day('11:00', '12:00') });
    await confirmed({ roomId, ...day('14:00', '15:00') });
    const freeIn = async (query = '') =>
      ((await get(`/hotels/berlin/free-times?date=${day.date}${query}`)).body.items as FreeTimes[]).filter((each) =>
        [roomId, kept].includes(each.roomId),
      );
    const stretch = (from: string, to: string) => ({
      start: expect.stringContaining(`T${from}`),
      end: expect.stringContaining(`T${to}`),
    });

    const { body, headers } = await get('/hotels/berlin').expect(200);

    expect(Object.keys(body)).toEqual(['id', 'name', 'timeZone', 'rooms']);
    expect(body.rooms.filter(({ id }: NewRoom) => [roomId, kept].includes(id))).toEqual([
      {
        id: roomId,
        name: 'Yew',
        capacity: 10,
        layouts: [{ name: 'theatre', capacity: 30 }],
        amenities: ['projector'],
        photos,
      },
    ]);
    expect(headers).not.toHaveProperty('roomlog-position');
    expect(await freeIn()).toEqual([{ roomId, free: [stretch('08:00', '10:45'), stretch('12:15', '18:00')] }]);
    expect(await freeIn('&layout=theatre')).toEqual([
      { roomId, free: [stretch('08:00', '10:45'), stretch('13:15', '18:00')] },
    ]);
    await get(`/rooms/${roomId}/photos/${photos[0]}`).expect(200).expect('content-type', 'image/webp');
    await get(`/rooms/${kept}/photos/${hidden[0]}`).expect(404);
    await post({ roomId: kept }).expect(404);
  });

  test('the calls of each network are limited', async () => {
    const from = (address: string) => get('/hotels/never').set('x-forwarded-for', address);
    // Most are counted directly, or their minute could end first on a slow machine.
    const call = vi.spyOn(Allowances.prototype, 'call');
    onTestFinished(() => call.mockRestore());
    await from('2001:db8::1').expect(404);
    const [allowances] = call.mock.contexts as Allowances[];
    for (let count = 1; count < CALLS_A_MINUTE; count++) await allowances!.call('2001:db8::2');

    const refused = await from('2001:db8::3').expect(429);

    expect(Number(refused.get('retry-after'))).toBeGreaterThan(1);
    await from('2001:db8:1::1').expect(404);
  });
}

function links(chain: Chain) {
  const { here, there, ask, confirmed } = guestsOf(chain);

  test('a link shows why a request was declined', async () => {
    const { id, token } = await confirmed();
    await take(chain.admin, id, 'decline', { reason: 'No birds' });

    expect(await follow(there(), 'state', token)).toMatchObject({
      status: 'declined',
      reason: 'No birds',
      cancellable: false,
    });
  });

  test('a link withdraws a request at any time, and cancels a booking only within the rules', async () => {
    const room = { policy: { cancellationMinutes: 30 * 24 * 60 } };
    const [waiting, approved] = [await confirmed({}, room), await confirmed({}, room)];
    await take(chain.admin, approved.id, 'approve');

    expect((await follow(here(), 'cancel', waiting.token)).status).toBe('cancelled');
    expect(await problemOf(press(here(), 'cancel', approved.token))).toBe('422 too-late-to-cancel');
  });

  test('a link blocks nothing until it is confirmed, and does not tell who has taken the room since', async () => {
    const { roomId, token } = await ask();
    const { id } = await book(chain.admin, { roomId, ...day('10:00', '12:00') });

    for (const site of [here(), there()]) {
      const answer = await press(site, 'confirm', token);
      expect(await problemOf(answer)).toBe('409 not-free');
      expect(answer.text).not.toContain(id);
    }
    expect(await problemOf(press(here(), 'cancel', token))).toBe('409 not-confirmed');
  });

  test('after an erasure a link shows nothing personal, and makes no second request', async () => {
    const { roomId, token, email } = await confirmed();
    const { customers }: PeopleFound = (await chain.admin.post('/personal-data/search').send({ q: email })).body;
    const keys = customers.filter((customer) => customer.email === email).map(({ key }) => key);
    await chain.admin.post('/personal-data/erase').send({ customers: keys }).expect(200);

    const view = await follow(there(), 'confirm', token);

    expect(view).toMatchObject({ status: 'requested', erased: true });
    expect(JSON.stringify(view)).not.toMatch(PERSONAL);
    expect(await bookingsOf(chain.admin, { roomId, status: 'all' })).toMatchObject([{ customer: null }]);
  });

  test('a link is void once it is altered, or the booking has passed to another customer', async () => {
    const { id, token, email } = await confirmed();
    const later = await laterTokenTo(email);
    const other = await confirmed();
    const stateOf = (each: string) => problemOf(press(here(), 'state', each));
    const altered = [
      '',
      token.slice(0, -4),
      token.replace(/\.(\w|-){8}(?=[\w-]{50})/, '.AAAAAAAA'),
      later.replace(id, other.id),
    ];
    for (const each of altered) expect(await stateOf(each)).toBe('404 link-not-valid');

    await chain.admin
      .patch(`/bookings/${id}`)
      .send({ customer: { name: 'Another' } })
      .expect(200);

    for (const each of [token, later]) expect(await stateOf(each)).toBe('404 link-not-valid');
  });

  test('a link lapses after a day, unless it was confirmed', async () => {
    const [idle, prompt] = [await ask(), await confirmed()];
    // The link is made older with the site's key, so that the log's clock is left alone.
    const derive = vi.spyOn(DirectoryView.prototype, 'derive');
    onTestFinished(() => derive.mockRestore());
    await follow(here(), 'state', idle.token);
    const signer = derive.mock.contexts[0] as DirectoryView;
    const aDayOlder = async (token: string) => {
      const wish = (await unseal(token, signer))!;
      return seal({ ...wish, confirmBy: wish.confirmBy - 24 * 3_600_000 - 1 }, signer);
    };

    const view = await follow(here(), 'state', await aDayOlder(idle.token));

    expect(view.status).toBe('lapsed');
    expect(JSON.stringify(view)).not.toMatch(PERSONAL);
    expect(await problemOf(press(here(), 'confirm', await aDayOlder(idle.token)))).toBe('410 link-lapsed');
    expect((await follow(here(), 'confirm', await aDayOlder(prompt.token))).status).toBe('requested');
  });

  test('a link outlasts the page only if it was confirmed', async () => {
    const [idle, prompt] = [await ask(), await confirmed()];
    const open = (guestBooking: boolean) => chain.admin.patch('/hotels/berlin').send({ guestBooking }).expect(200);
    await open(false);
    onTestFinished(async () => {
      await open(true);
    });

    expect(await problemOf(press(here(), 'confirm', idle.token))).toBe('404 not-found');
    expect((await follow(here(), 'cancel', prompt.token)).status).toBe('cancelled');
  });
}

function asking(chain: Chain) {
  const { here, post, ask } = guestsOf(chain);

  test("a wish is refused by a member's rules before any mail is sent, without naming a closure", async () => {
    const closures = [{ name: 'Royal visit', start: `${day.date}T15:00`, end: `${day.date}T18:00` }];
    const given = { roomId: await chain.room({ policy: { closures } }), email: 'refused@guests.example' };
    const closed = await post({ ...given, ...day('14:00', '16:00') });

    expect([await problemOf(closed), closed.text.includes('Royal')]).toEqual(['409 not-free', false]);
    expect(await problemOf(post({ ...given, attendees: 11 }))).toBe('422 too-many-people');
    expect(await problemOf(post({ ...given, ...dayIn(-3)('09:00', '10:00') }))).toBe('422 in-the-past');
    for (const email of ['', `${given.email}, b@guests.example`]) await post({ email }).expect(400);
    expect(smtp.to(given.email)).toEqual([]);
  });

  test('the longest texts fit into a link', async () => {
    const texts = { name: '€'.repeat(200), purpose: '€'.repeat(500) };
    const { token } = await ask({ ...texts, phone: '€'.repeat(64) });

    expect(await follow(here(), 'confirm', token)).toMatchObject(texts);
  });

  test('the guest is told if the mail does not go out', async () => {
    smtp.refuse('typo@guests.example');
    smtp.refuse('busy@guests.example', 451);

    expect(await problemOf(post({ email: 'typo@guests.example' }))).toBe('422 mail-refused');
    expect(await problemOf(post({ email: 'busy@guests.example' }))).toBe('503 mail-not-sent');
  });

  test('links are limited for a mailbox, however its address is written', async () => {
    const to = (index: number) =>
      post({ email: `Eager+${index}@guests.example` }).set('x-forwarded-for', `192.0.2.${index}`);
    await Promise.all(Array.from({ length: MAILS_AN_HOUR.mailbox }, (_, index) => to(index).expect(200)));

    const refused = await post({ email: 'eager@guests.example' }).expect(429);

    expect(Number(refused.get('retry-after'))).toBeGreaterThan(60);
    expect(smtp.to('eager@guests.example')).toEqual([]);
  });
}

test('the page cannot be opened without a mail server', async () => {
  await using system = await startSystem({ partitions: 1 });
  await system.addHotel('berlin', []);

  expect(await problemOf(system.admin.patch('/hotels/berlin').send({ guestBooking: true }))).toBe(
    '422 needs-mail-server',
  );
});

test("a site that is cut off queues nothing of a guest's, and the link works once it is back", async () => {
  const settings = (name: string) => ({ mail: smtp.settings, ...quickToNotice('site-2')(name) });
  await using system = await startSystem({ sites: 2, partitions: 1, settings });
  const [steady, site] = system.sites;
  await system.addHotel('berlin', ['alder']);
  await system.admin.patch('/hotels/berlin').send({ guestBooking: true }).expect(200);
  const sitting = { roomId: 'alder', ...day('09:00', '11:00') };
  const { token } = await askAsGuest(steady, smtp, sitting);
  await system.caughtUp();
  await site.cutOff();

  expect(await problemOf(site.anonymous.post('/public/requests').send(aWish(sitting)))).toBe('503 cut-off');
  expect(await problemOf(press(site, 'confirm', token))).toBe('503 cut-off');
  expect(await site.list('/queue')).toEqual([]);
  await site.reconnect();
  expect((await follow(steady, 'state', token)).status).toBe('unconfirmed');
  await vi.waitFor(() => follow(site, 'confirm', token), { timeout: 30_000 });
});
