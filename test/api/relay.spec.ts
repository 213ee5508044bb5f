import { Cursor } from '@roomlog/streaming';
import supertest from 'supertest';
import { beforeAll, expect, test } from 'vitest';
import type { EventStream, Wanted } from '../system/event-stream.js';
import { relayOf } from '../system/relays.js';
import { Tap } from '../system/tap.js';
import { book, freshDay, problemOf, useHotelChain, type User } from './hotel-chain.js';

const chain = useHotelChain();
const site = () => chain.system.sites[0];
let account: User;
beforeAll(async () => {
  account = await chain.system.addUser({ role: 'auditor' });
});

const bookIn = (roomId: string, more = {}) => book(chain.admin, { roomId, ...freshDay()('09:00', '10:00'), ...more });

test('a screen gets the very events that the public stream of a site would give it', async () => {
  const desk = await chain.user('desk');
  const relay = await relayOf([site().url], account);
  const [day, roomId] = [freshDay(), await chain.room({ capacity: 60 })];
  const queries: [Wanted, number][] = [
    [{}, 4],
    [{ roomId }, 3],
    [{ hotelId: 'berlin', filter: { title: { ne: 'Lunch' } } }, 1],
    [{ filter: [{ userId: desk.id, attendees: { gte: 5 } }, { customer: 'Acme' }] }, 2],
    [{ filter: { time: { overlaps: day('12:30', '13:00') }, capacity: 10 } }, 1],
    [{ filter: { start: { gte: `${day.date}T12:00` }, step: { ne: 'BookingChanged' } } }, 2],
  ];
  const pairs = await Promise.all(
    queries.map(([query]) =>
      Promise.all([relay.stream(query, desk), site().stream({ ...query, public: 'true' }, desk)]),
    ),
  );

  await book(chain.admin, { roomId: 'fuji', ...day('12:00', '13:00') });
  await book(desk.agent, { roomId, private: true, customer: { name: 'Acme' }, ...day('09:00', '10:00') });
  const lunch = await book(desk.agent, { roomId, title: 'Lunch', attendees: 5, ...day('12:00', '13:00') });
  await desk.agent
    .patch(`/bookings/${lunch.id}`)
    .send({ roomId: 'birch', ...day('14:00', '15:00') })
    .expect(200);
  await book(desk.agent, day('16:00', '17:00'));

  const steps = ({ events }: EventStream) => events.map(({ id, ...event }) => ({ ...event, mark: id?.split(':')[1] }));
  for (const [index, [relayed, direct]] of pairs.entries()) {
    await expect.poll(() => direct.events, { message: `query ${index}` }).toHaveLength(queries[index]![1]);
    await expect.poll(() => steps(relayed)).toEqual(steps(direct));
    direct.close();
  }
});

test('upstream is asked, on one link, only for the filters that no other covers', async () => {
  using tap = await Tap.before(site().url);
  const relay = await relayOf([tap.url], account, { timing: { linger: 0 } });
  const asked = () => tap.open.map(({ filters }) => filters);
  const [large, cancelled] = [{ capacity: { gte: 50 } }, { type: 'booking.cancelled', hotelId: 'tokyo' }];

  using _huge = await relay.stream({ filter: { capacity: { gte: 200 } } });
  using _tokyo = await relay.stream({ hotelId: 'tokyo', filter: { type: 'booking.cancelled' } });
  using wide = await relay.stream({ filter: large });
  await expect.poll(asked).toEqual([[large, cancelled]]);

  const links = tap.streams.length;
  using _covered = await relay.stream({ hotelId: 'berlin', filter: { capacity: 80 } });
  expect(tap.streams).toHaveLength(links);

  wide.close();
  await expect.poll(asked).toEqual([[{ capacity: { gte: 200 } }, { capacity: 80, hotelId: 'berlin' }, cancelled]]);
});

test('hundreds of screens at once change the link a few times, and each is live with its headers', async () => {
  using tap = await Tap.before(site().url);
  const relay = await relayOf([tap.url], account, { timing: { gather: 250 } });
  const rooms = ['alder', ...Array.from({ length: 299 }, (_, n) => `suite-${n}`)];

  const [alder] = await Promise.all(rooms.map((roomId) => relay.stream({ filter: { roomId } })));
  const { id } = await bookIn('alder');

  await expect.poll(() => alder?.bookingIds).toEqual([id]);
  expect(tap.streams.length).toBeLessThan(rooms.length / 10);
  expect(tap.streams.at(-1)?.filters).toHaveLength(3);
});

test.each([
  ['rewinds the link', 2000, {}],
  ['from far behind has a link of its own', 2, { minutes: 60 }],
])('a screen that comes back %s, and nobody hears anything twice', async (_, maxRewind, asked) => {
  using tap = await Tap.before(chain.otherSite.url);
  const relay = await relayOf([tap.url], account, { maxRewind });
  using steady = await relay.stream();
  const lastEventId = (await chain.admin.get('/hotels')).get('roomlog-position');
  const booked = [];
  for (const roomId of ['alder', 'birch', 'fuji', 'cedar', 'alder']) booked.push((await bookIn(roomId)).id);
  await expect.poll(() => steady.events).toHaveLength(5);
  const links = tap.streams.length;

  using back = await relay.stream({ filter: { minutes: 60 } }, { lastEventId });
  await expect.poll(() => back.events).toHaveLength(5);
  const { lastEventId: from, filters } = tap.streams[links]!;
  booked.push((await bookIn('alder')).id);

  for (const screen of [steady, back]) await expect.poll(() => screen.bookingIds.toSorted()).toEqual(booked.toSorted());
  await expect.poll(() => tap.open).toHaveLength(1);
  expect({ from, filters }).toEqual({ from: lastEventId, filters: [asked] });
});

test('an id can hold several partly told decisions, at a site and at a relay', async () => {
  const relay = await relayOf([site().url], account);
  using whole = await site().stream();
  const bookSeries = async () => {
    const before = whole.events.length;
    await bookIn(await chain.room(), { rrule: 'FREQ=DAILY;COUNT=3' });
    await expect.poll(() => whole.events).toHaveLength(before + 3);
    const cursor = Cursor.parse(whole.events[before]?.id ?? '')!;
    return { cursor, partition: [...cursor.marks.keys()][0]!, rest: whole.bookingIds.slice(before + 1) };
  };
  let [one, other] = [await bookSeries(), await bookSeries()];
  while (one.partition === other.partition) [one, other] = [other, await bookSeries()];
  const { logId, numbers, marks } = other.cursor;
  const position = numbers.with(one.partition, one.cursor.numbers[one.partition]!);
  const lastEventId = new Cursor(logId, position, new Map([...marks, ...one.cursor.marks])).toString();
  const owed = [...one.rest, ...other.rest].toSorted();

  for (const server of [chain.otherSite, relay]) {
    using resumed = await server.stream({}, { lastEventId });
    await expect.poll(() => resumed.bookingIds.toSorted()).toEqual(owed);
    using again = await server.stream({}, { lastEventId: resumed.events[0]?.id });
    await expect.poll(() => again.bookingIds.toSorted()).toEqual(resumed.bookingIds.slice(1).toSorted());
  }
});

test('a parent that falls silent is left for the next', async () => {
  using tap = await Tap.before(site().url);
  const relay = await relayOf([tap.url, chain.otherSite.url], account, { timing: { silence: 1000 } });
  using screen = await relay.stream();

  tap.fallSilent();
  const { id } = await bookIn('alder');

  await expect.poll(() => screen.bookingIds).toEqual([id]);
});

test("a revoked user's stream ends, but not for an outage", async () => {
  using tap = await Tap.before(site().url);
  const relay = await relayOf([tap.url], account, { timing: { recheck: 20, trust: 20 } });
  const { id, username, password } = await chain.user('member');
  const api = supertest(`${relay.url}/api/v1`);
  const { token } = (await api.post('/sessions').send({ username, password }).expect(201)).body;
  using screen = await relay.stream({}, { token });

  tap.refusing = true;
  await expect.poll(() => tap.refused.length).toBeGreaterThan(2);
  const booking = await bookIn('alder');
  await expect.poll(() => screen.bookingIds).toEqual([booking.id]);

  tap.refusing = false;
  await chain.admin.delete(`/users/${id}`).expect(200);
  expect(await screen.ended).toBe('finished');
  await expect(relay.stream({}, { token })).rejects.toThrow(/^401 /);
});

test('it signs in again when its session has ended', async () => {
  const own = await chain.system.addUser({ role: 'auditor' });
  const relay = await relayOf([site().url], own);
  using screen = await relay.stream({}, account);

  await chain.admin.patch(`/users/${own.id}`).send({ password: own.password }).expect(200);
  const { id } = await bookIn('alder');

  await expect.poll(() => screen.bookingIds).toEqual([id]);
});

test('it refuses a hotel that its own user may not view', async () => {
  const relay = await relayOf([site().url], await chain.user('auditor'));

  await expect(relay.stream({ hotelId: 'tokyo' }, account)).rejects.toThrow(/^403 .*own user has no role/);
});

test('it refuses as a site would, and says when it has no parent', async () => {
  using tap = await Tap.before(site().url);
  const [member, relay] = [await chain.user('member'), await relayOf([tap.url], account)];
  const root = supertest(relay.url);
  const stream = (query = '') => root.get(`/api/v1/stream?${query}`).auth(member.token, { type: 'bearer' });

  await root.get('/health/ready').expect(200);
  expect(await problemOf(root.get('/api/v1/stream'))).toBe('401 not-signed-in');
  expect(await problemOf(stream('hotelId=tokyo'))).toBe('403 forbidden');
  expect(await problemOf(stream('inbox=true'))).toBe('400 invalid-request');
  expect((await stream('filter={"paid":1}')).body.detail).toContain('filter.0.paid');
  expect(await problemOf(stream().set('Last-Event-ID', 'a:b'))).toBe('400 invalid-request');
  expect(await problemOf(stream().set('Last-Event-ID', 'other.1.1.1'))).toBe('409 log-replaced');
  expect(await problemOf(root.get('/api/v1/bookings'))).toBe('404 not-found');
  const wrong = { username: member.username, password: 'wrong' };
  expect(await problemOf(root.post('/api/v1/sessions').send(wrong))).toBe('401 wrong-credentials');

  tap.refusing = true;
  for (const { response } of tap.open) response.destroy();
  await expect.poll(async () => (await root.get('/health/ready')).status).toBe(503);
  expect(await problemOf(stream())).toBe('503 not-ready');
  tap.refusing = false;
  await expect.poll(async () => (await root.get('/health/ready')).status).toBe(200);
});
