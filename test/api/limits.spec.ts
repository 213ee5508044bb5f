import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { problem } from '@roomlog/contracts';
import { partitioner } from '@roomlog/log';
import sharp from 'sharp';
import type { Response } from 'supertest';
import { beforeAll, expect, test } from 'vitest';
import { hours } from '../system/times.js';
import { askFor, dayIn, freshDay, problemOf, useHotelChain } from './hotel-chain.js';

/** The default takes more sockets than a test may open. */
const STREAMS = 3;
const chain = useHotelChain({
  sites: 1,
  patience: 60_000,
  webFolder: '',
  settings: () => ({ streamsOfAUser: STREAMS, silence: 60_000 }),
});

const [KIB, MIB] = [1024, 1024 * 1024];
const INVALID = '400 invalid-request';

const x = (length: number) => 'x'.repeat(length);
const many = <Item>(length: number, item: (index: number) => Item) => Array.from({ length }, (_, index) => item(index));
const nest = (depth: number): unknown => (depth === 0 ? 1 : [nest(depth - 1)]);
const hour = () => freshDay()('09:00', '10:00');

const get = (path: string, query: object = {}) => chain.admin.get(path).query(query);
const post = (path: string, body: object | string) => chain.admin.post(path).type('json').send(body);
const booking = (fields: object) => askFor(chain.admin, { ...hour(), ...fields });
const inOwnRoom = async (fields: object) => booking({ roomId: await chain.room(), ...fields });
const event = (parts: object[]) => post('/events', { title: 'Summit', parts });
const room = (changes: object) => post('/rooms/alder/preview', changes);
const subscription = (filter: object) => post('/subscriptions', { filter, channels: [] });
const stream = (filter: string[]) =>
  get('/stream', { filter }).parse((response, done) => {
    if (response.statusCode === 200) done(null, void (response as unknown as NodeJS.ReadStream).destroy());
    else void text(response as unknown as NodeJS.ReadStream).then((body) => done(null, JSON.parse(body)));
  });

async function photo(bytes: number): Promise<Response> {
  const picture = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  return chain.admin
    .post('/rooms/alder/photos')
    .type('png')
    .send(Buffer.concat([picture], bytes));
}

// Each room in another partition than its event's costs a round trip, so only the second is.
const ids = many(3000, (index) => `wing-${index}`);
const [near, far] = [0, 1].map((partition) => ids.filter((id) => partitioner(3)(id) === partition));
const wings = near!.toSpliced(1, 0, far![0]!);
const wing = (index: number) => wings[index]!;

beforeAll(async () => {
  for (let done = 0; done < 700; done += 100)
    await Promise.all(many(100, (index) => chain.room({ id: wing(done + index) })));
});

type Ask = (size: number) => PromiseLike<Response>;

// prettier-ignore
test.each<[what: string, limit: number, ask: Ask, refusal: string, words?: string]>([
  ['bytes of a JSON body',       MIB,      (n) => post('/inbox/read', '{"through":0}'.padEnd(n)), '413 payload-too-large', '1 MiB'],
  ['bytes of a photo',           25 * MIB, photo, '413 payload-too-large', '25 MiB'],
  ['characters of a title',      500,      (n) => booking({ title: x(n) }), INVALID],
  ['emoji of a title',           500,      (n) => booking({ title: '🌲'.repeat(n) }), INVALID],
  ['characters of a note',       4000,     (n) => booking({ note: x(n) }), INVALID],
  ['characters of a name',       200,      (n) => booking({ customer: { name: x(n) } }), INVALID],
  ['characters of a phone',      64,       (n) => booking({ customer: { name: 'Ada', phone: x(n) } }), INVALID],
  ['characters of an ID number', 64,       (n) => booking({ customer: { name: 'Ada', idNumber: x(n) } }), INVALID],
  ['characters of an address',   254,      (n) => booking({ customer: { name: 'Ada', email: '@a.example'.padStart(n, 'x') } }), INVALID],
  ['characters of a reason',     500,      (n) => booking({ overrideReason: x(n) }), INVALID],
  ['characters of a rule',       500,      (n) => booking({ rrule: 'FREQ=DAILY;COUNT=1'.padEnd(n) }), INVALID],
  ['characters of a key',        255,      (n) => booking({}).set('Idempotency-Key', x(n)), INVALID],
  ['characters of a search',     200,      (n) => get('/bookings', { q: x(n) }), INVALID],
  ['characters of an id',        64,       (n) => post('/room-types', { id: x(n), name: 'Long' }), INVALID],
  ['characters of a password',   200,      (n) => post('/users', { username: `u${n}`, password: x(n), name: 'Ada', roles: [] }), INVALID],
  ['days of a booking',          366,      (n) => inOwnRoom(hours(9, 9 + 24 * n)), '422 too-long'],
  ['occurrences of a series',    1000,     (n) => inOwnRoom({ rrule: `FREQ=DAILY;COUNT=${n}` }), '422 too-many-occurrences'],
  ['parts of an event',          1500,     (n) => event(many(n, (at) => ({ roomId: 'birch', ...hours(at, at + 1) }))), INVALID],
  ['sections of a hall',         20,       (n) => post('/rooms', { id: 'hall', hotelId: 'berlin', name: 'Hall', typeId: 'meeting', capacity: 9, sections: many(n, (at) => wing(650 + at)) }), INVALID],
  ['amenities of a room',        30,       (n) => room({ amenities: many(n, (at) => `Lamp ${at}`) }), INVALID],
  ['closures of a policy',       100,      (n) => room({ policy: { closures: many(n, (at) => ({ name: 'Works', start: dayIn(at).date, end: dayIn(at + 1).date })) } }), INVALID],
  ['rooms in a query',           100,      (n) => get('/bookings', { roomIds: many(n, wing).join() }), INVALID],
  ['items of a page',            1000,     (n) => get('/bookings', { limit: n }), INVALID],
  ['values of a condition',      100,      (n) => subscription({ minutes: { in: many(n, (at) => at + 1) } }), INVALID],
  ['filters of a stream',        50,       (n) => stream(many(n, (at) => `{"minutes":${at + 1}}`)), INVALID],
  ['characters of a subscription', 16_000, (n) => subscription(filterOfLength(n)), INVALID],
])('%s: %i pass, and one more is refused by name', async (_, limit, ask, refusal, words = String(limit)) => {
  const [past, at] = [await ask(limit + 1), await ask(limit)];

  expect(await problemOf(past)).toBe(refusal);
  expect(past.body.detail).toContain(words);
  expect([200, 201], at.text).toContain(at.status);
});

/** Its subscription has so many characters as JSON. */
function filterOfLength(length: number): object {
  const titles = many(31, () => x(500));
  const rest = length - JSON.stringify({ filter: { title: { in: [...titles, ''] } } }).length;
  return { title: { in: [...titles, x(rest)] } };
}

// No valid request comes near these, so at the limit the schema has the word.
// prettier-ignore
test.each<[what: string, limit: number, ask: Ask]>([
  ['levels of a body',   32,      (n) => booking({ title: nest(n - 1) })],
  ['levels of a filter', 32,      (n) => stream([JSON.stringify({ title: nest(n - 1) })])],
  ['values of a body',   100_000, (n) => post('/bookings', many(n - 1, () => 0))],
])('%s: %i are read, and one more is refused by name', async (_, limit, ask) => {
  const [past, at] = [await ask(limit + 1), await ask(limit)];

  expect([await problemOf(past), await problemOf(at)]).toEqual([INVALID, INVALID]);
  expect(past.body.detail).toContain(`at most ${limit}`);
  expect(at.body.detail).toContain('expected');
});

test('an event takes 600 rooms, and is refused by name where it outgrows the log', async () => {
  const inRooms = (count: number) => event(many(count, (index) => ({ roomId: wing(index), ...hours(9, 10) })));
  const wordy = many(1000, (at) => ({ roomId: 'cedar', ...hours(at, at + 1), title: x(300) }));

  for (const tooLarge of [await inRooms(700), await event(wordy)]) {
    expect(await problemOf(tooLarge)).toBe('413 decision-too-large');
    expect(tooLarge.body.detail).toContain('256 KiB and about 600 rooms');
  }
  await inRooms(600).expect(201);
});

test("a user's streams are counted while they are open, and apart from another's", async () => {
  const [site] = chain.system.sites;
  const user = await chain.user('auditor');
  const open = await Promise.all(many(STREAMS, () => site.stream({}, user)));

  const refused = await user.agent.get('/stream');

  expect(await problemOf(refused)).toBe('429 too-many-streams');
  expect(refused.body.detail).toContain(`${STREAMS} streams`);
  expect(refused.get('retry-after')).toBe('15');
  open.push(await site.stream());
  open[0]!.close();
  await expect.poll(async () => open.push(await site.stream({}, user))).toBeTruthy();
  for (const each of open) each.close();
});

/** As it is written, with no client to add to it or to mend it. */
async function raw(request: string): Promise<[status: string, body: string]> {
  const socket = connect(Number(new URL(chain.system.sites[0].url).port), '127.0.0.1');
  socket.write(`${request} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n`);
  const [head = '', body = ''] = (await text(socket)).split('\r\n\r\n');
  return [`${head.split(' ')[1]} ${/content-type: ([^;]+)/.exec(head)?.[1]}`, body];
}

test.each([
  ['a URL of 16 KiB', `GET /api/v1/sites?${x(16 * KIB)}`, 431, '16 KiB'],
  ['a long id in a path', `GET /api/v1/rooms/${x(1000)}`, 414, '64 characters'],
  ['what is not HTTP', 'HELLO there', 400, 'not a well-formed'],
])('%s gets a problem, though it reaches no route', async (_, request, status, words) => {
  const [head, body] = await raw(request);

  expect(head).toBe(`${status} application/problem+json`);
  expect(problem.parse(JSON.parse(body)).detail).toContain(words);
});

test('a URL of nearly 16 KiB passes', async () => {
  expect((await raw(`GET /api/v1/sites?${x(16 * KIB - 100)}`))[0]).toBe('200 application/json');
});

test('a refusal does not echo all that was sent', async () => {
  const keys = Object.fromEntries(many(50_000, (index) => [`key-${index}`, 0]));

  const refused = await chain.system.sites[0].anonymous.post('/sessions').send(keys).expect(400);

  expect(refused.text.length).toBeLessThan(4 * KIB);
});
