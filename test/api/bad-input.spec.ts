import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hours } from '../system/times.js';
import { askFor, book, problemOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain();
const INVALID = '400 invalid-request';

const valid = {
  '/bookings': { roomId: 'alder', title: 'Review', ...hours(9, 10) },
  '/rooms': { id: 'elm', hotelId: 'berlin', name: 'Elm', typeId: 'meeting', capacity: 4 },
  '/hotels': { id: 'paris', name: 'Paris', timeZone: 'Europe/Paris' },
  '/users': { username: 'ann', password: 'a password', name: 'Ann', roles: [] },
};

test.each<[keyof typeof valid, string, unknown]>([
  ['/bookings', 'title', undefined],
  ['/bookings', 'title', 'two\nlines'],
  ['/bookings', 'title', 'half \ud83c'],
  ['/bookings', 'start', '2031-02-30T09:00'],
  ['/bookings', 'end', 1_900_000_000_000],
  ['/bookings', 'customer', { phone: '1' }],
  ['/bookings', 'mayBackdate', true],
  ['/rooms', 'id', 'directory'],
  ['/rooms', 'name', '\udfe8 half'],
  ['/rooms', 'capacity', 1.5],
  ['/hotels', 'timeZone', 'PST'],
  ['/users', 'password', 'short'],
  ['/users', 'roles', [{ role: 'owner' }]],
  ['/bookings', 'rrule', 'FREQ=OFTEN'],
  ['/bookings', 'rrule', ''],
  ['/bookings', 'holdUntil', 'soon'],
  ['/bookings', 'layout', 'circle'],
  ['/bookings', 'attendees', 0],
  ['/bookings', 'note', 'a bell \u0007'],
  ['/bookings', 'overrideReason', ' '],
  ['/rooms', 'setupMinutes', -1],
  ['/rooms', 'layouts', { theatre: {} }],
  ['/rooms', 'policy', { shortestMinutes: 0 }],
  ['/rooms', 'policy', { openingHours: [{ days: ['mon'], from: '8:00', to: '18:00' }] }],
  ['/hotels', 'policy', { closures: [{ name: 'Works', start: '2031-05-06', end: '2031-05-06' }] }],
  ['/hotels', 'policy', { closures: [{ name: 'Works', start: '2031-02-30', end: '2031-05-06' }] }],
  // What is not built yet must not pass for done.
  ['/rooms', 'sections', []],
])('POST %s names a bad %s: %j', async (path, field, value) => {
  const response = await chain.admin.post(path).send({ ...valid[path], [field]: value });

  expect(await problemOf(response)).toBe(INVALID);
  expect(response.body.detail).toContain(field);
});

test.each([
  [{ roomId: 'nowhere' }, '404 room-not-found'],
  [hours(10, 9), '422 empty-period'],
])('a booking with a broken rule (%#)', async (fields, problem) => {
  expect(await problemOf(askFor(chain.admin, { ...hours(9, 10), ...fields }))).toBe(problem);
});

test.each([
  ['no body', 'application/json', '', INVALID],
  ['broken JSON', 'application/json', '{"roomId":', INVALID],
  ['null', 'application/json', 'null', INVALID],
  ['a prototype', 'application/json', '{"__proto__":{}}', INVALID],
  ['a form', 'application/x-www-form-urlencoded', 'roomId=alder', '415 unsupported-media-type'],
])('a body of %s is a problem', async (_, type, body, problem) => {
  expect(await problemOf(chain.admin.post('/bookings').type(type).send(body))).toBe(problem);
});

test.each([
  ...['limit=0', 'limit=x', 'cursor=x', 'order=up', 'from=soon', 'room=alder', 'roomId=a&roomId=b'].map((query) => [
    `/bookings?${query}`,
    INVALID,
  ]),
  ['/bookings?from=2031-05-07&to=2031-05-06', INVALID],
  ['/bookings?hotelId=nowhere', '404 hotel-not-found'],
  ['/bookings/A999999', '404 booking-not-found'],
  ['/bookings/ZZZ999999999999999/history', '404 booking-not-found'],
  ["/bookings/'%20OR%201=1", '404 booking-not-found'],
  ['/bookings/%E0%A4%A', INVALID],
  ['/availability?start=2031-05-06', INVALID],
  ['/availability?start=soon&end=later&capacity=9999', INVALID],
  ['/availability?start=2031-05-06&end=2031-05-06', '422 empty-period'],
  ['/requests/a%20b', INVALID],
  ['/stream?roomId=nowhere', '404 room-not-found'],
  ['/stream?filter=title', INVALID],
  ['/analytics/forecast?hotelId=berlin', '404 not-found'],
])('GET %s is %s', async (url, problem) => {
  expect(await problemOf(chain.admin.get(url))).toBe(problem);
});

test.each([
  ['alder', '1970-01-01T00:00Z', '1970-01-01T00:10Z', 'FREQ=YEARLY;COUNT=2', 201],
  ['fuji', '2999-12-30T23:00Z', '2999-12-31T22:00Z', 'FREQ=DAILY', 201],
  ['alder', '2020-05-06T09:00:30.250', '2020-05-06T10:00', 'FREQ=DAILY;COUNT=2', 201],
  ['alder', '2020-06-06T09:00', '2020-06-06T10:00', 'FREQ=DAILY;UNTIL=20200101', 422],
])('a series in %s from %s to %s by %s is told %i', async (roomId, start, end, rrule, status) => {
  const response = await askFor(chain.admin, { roomId, start, end, rrule });

  expect(response.status, response.text).toBe(status);
});

test('an import of an empty file is refused', async () => {
  const response = chain.admin.post('/imports?hotelId=berlin').type('text/csv').send('');

  expect(await problemOf(response)).toBe('422 unreadable-file');
});

test('no value in any field brings a 500', async () => {
  const optional = ['rrule', 'holdUntil', 'note', 'layout', 'attendees', 'bookedFor', 'overrideReason'];
  const fields = [
    ...Object.entries(valid).flatMap(([path, body]) => Object.keys(body).map((key) => ({ path, body, key }))),
    ...optional.map((key) => ({ path: '/bookings', body: valid['/bookings'], key })),
  ];
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.string({ unit: 'binary' }),
    fc.date({ noInvalidDate: true }),
  );
  const property = fc.asyncProperty(fc.constantFrom(...fields), value, async ({ path, body, key }, odd) => {
    expect((await chain.admin.post(path).send({ ...body, [key]: odd })).status).toBeLessThan(500);
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

test('awkward text comes back unchanged, even from a restarted site', async () => {
  const texts = ['Müller, "Q4" review', '会議 👩‍👩‍👧', "'); DROP TABLE booking; --", '\\u0000 \\', '<b>\u2028</b>', '007'];
  const expected = [];
  for (const [index, name] of texts.entries()) {
    const room = { ...valid['/rooms'], id: `odd-${index}`, name };
    await chain.admin.post('/rooms').send(room).expect(201);
    const details = { title: name, customer: { name, phone: name, idNumber: name } };
    const { id } = await book(chain.admin, { roomId: room.id, ...hours(9, 10), ...details });
    expected.push([`/rooms/${room.id}`, room] as const, [`/bookings/${id}`, details] as const);
  }
  await chain.system.caughtUp();

  await chain.otherSite.service.restart();

  for (const [url, fields] of expected) expect((await chain.otherSite.admin.get(url)).body).toMatchObject(fields);
});
