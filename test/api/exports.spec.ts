import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { BookingView } from '@roomlog/contracts';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { runExport } from '../../apps/cli/src/export/run-export.js';
import { ADMIN_PASSWORD } from '../system/start-system.js';
import { exported, recordsIn, rowsIn } from './exported.js';
import { eventsIn } from './feed-reader.js';
import { book, dayIn, freshDay, idsOf, pagesOf, problemOf, useHotelChain, useStaff } from './hotel-chain.js';

const chain = useHotelChain({ sites: 1 });
const staff = useStaff(chain);

const idsIn = async (query: object, path = '/exports/bookings') =>
  recordsIn(await exported(chain.admin, path, query)).map((row) => row['Booking ID']);

describe('bookings', () => {
  let series: BookingView, roomId: string;

  beforeAll(async () => {
    roomId = await chain.room();
    series = await book(staff.ann.agent, {
      roomId,
      title: 'Stand-up',
      ...dayIn(5)('09:00', '10:00'),
      rrule: 'FREQ=DAILY;COUNT=450',
    });
    await chain.admin.delete(`/bookings/${series.id}-3`).expect(200);
    await book(chain.admin, { roomId: 'fuji', ...dayIn(6)('09:00', '10:00') });
  });

  test('are those of the list, over many pages, whatever the filter', async () => {
    const queries = [
      {},
      { hotelId: 'tokyo' },
      { roomIds: `${roomId},fuji`, order: 'desc' },
      { q: 'stand', status: 'all' },
      { seriesId: series.id, status: 'cancelled' },
      { bookedBy: staff.ann.id, from: dayIn(9).date, to: dayIn(12).date },
      { roomId, asOf: dayIn(2).date },
    ];
    for (const query of queries) {
      const listed = idsOf(await pagesOf(chain.admin, '/bookings', { ...query, limit: 1000 }));
      expect(listed.length, JSON.stringify(query)).toBeGreaterThan(0);
      expect(await idsIn(query), JSON.stringify(query)).toEqual(listed);
    }
    expect(await idsIn({ roomId, asOf: dayIn(-2).date })).toEqual([]);
  });

  test('can be narrowed to a room type', async () => {
    await chain.admin.post('/room-types').send({ id: 'salon', name: 'Salon' }).expect(201);
    const { id } = await book(chain.admin, {
      roomId: await chain.room({ typeId: 'salon' }),
      ...dayIn(400)('09:00', '10:00'),
    });

    expect(await idsIn({ typeId: 'salon' })).toEqual([id]);
  });

  test('an id gives one booking, or what stands of its series or event', async () => {
    const day = freshDay();
    const parts = ['birch', 'cedar'].map((room) => ({ roomId: room, ...day('09:00', '10:00') }));
    const { body: event } = await chain.admin.post('/events').send({ title: 'Summit', parts }).expect(201);

    expect(await idsIn({}, `/exports/bookings/${series.id}-3`)).toEqual([`${series.id}-3`]);
    expect(await idsIn({}, `/exports/bookings/${series.id.toLowerCase()}`)).toHaveLength(449);
    expect(await idsIn({}, `/exports/bookings/${event.id}`)).toEqual(idsOf(event.parts));
    expect(await idsIn({ eventId: event.id })).toEqual(idsOf(event.parts));
  });

  test("a workbook has each hotel's own time in date cells, the customer for staff, and no ID number", async () => {
    const day = dayIn(500);
    const customer = { name: 'Ada', phone: '030 1234', idNumber: 'X99887766' };
    await book(chain.admin, { ...day('09:00', '10:30'), customer, attendees: 7 });
    await book(chain.admin, { roomId: 'fuji', ...day('09:00', '10:00') });
    const query = { ...day.whole, format: 'xlsx' };

    const rows = await rowsIn(await exported(chain.admin, '/exports/bookings', query));

    const Start = new Date(`${day.date}T09:00Z`);
    expect(rows).toMatchObject([
      { Room: 'Room fuji', Start, 'Time zone': 'Asia/Tokyo' },
      { Room: 'Room alder', Start, 'Time zone': 'Europe/Berlin', Customer: 'Ada', Phone: '030 1234', Attendees: 7 },
    ]);
    expect(JSON.stringify(rows)).not.toMatch(/X998|•••/);
    expect(await rowsIn(await exported(staff.bob.agent, '/exports/bookings', query))).toMatchObject([
      { Title: 'Review', Customer: null, Phone: null },
    ]);
  });

  test('a file is named for what it holds, but never for a search', async () => {
    const { headers } = await chain.admin.get('/exports/bookings?hotelId=tokyo&from=2031-10-06T09:00&q=Ada&format=ics');

    expect(headers).toMatchObject({
      'content-type': 'text/calendar; charset=utf-8',
      'content-disposition': 'attachment; filename="bookings-tokyo-2031-10-06.ics"',
    });
  });
});

test.each([
  ['/exports/bookings?format=pdf', '400 invalid-request'],
  ['/exports/bookings?limit=5', '400 invalid-request'],
  ['/exports/bookings?from=soon&format=xlsx', '400 invalid-request'],
  ['/exports/bookings?q=a&asOf=2020-01-01', '400 invalid-request'],
  ['/exports/bookings?roomIds=nowhere', '404 room-not-found'],
  ['/exports/bookings?typeId=cave', '404 room-type-not-found'],
  ['/exports/bookings/nothing', '404 booking-not-found'],
  ['/exports/rooms?format=ics', '400 invalid-request'],
])('%s gets a problem, and no file', async (path, expected) => {
  const response = await chain.admin.get(path);

  expect(await problemOf(response)).toBe(expected);
  expect(response.get('content-disposition')).toBeUndefined();
});

test('rooms, free rooms, users and the audit', async () => {
  const day = freshDay();
  const roomId = await chain.room({ name: '=Oak', amenities: ['piano', 'bar'], layouts: { banquet: { capacity: 8 } } });
  const free = async () =>
    recordsIn(
      await exported(chain.admin, '/exports/free-rooms', {
        ...day('09:00', '10:00'),
        amenities: 'piano',
        separator: 'semicolon',
      }),
      ';',
    );
  expect(await free()).toMatchObject([{ Room: "'=Oak", 'Room ID': roomId }]);
  const { id } = await book(chain.admin, { roomId, ...day('09:00', '10:00') });
  const workbook = async (path: string, query = {}) =>
    rowsIn(await exported(chain.admin, path, { ...query, format: 'xlsx' }));

  expect(await free()).toEqual([]);
  expect(await workbook('/exports/rooms', { hotelId: 'berlin' })).toContainEqual(
    expect.objectContaining({
      Room: '=Oak',
      Hotel: 'Hotel berlin',
      Seats: 10,
      'Seats (banquet)': 8,
      Amenities: 'piano, bar',
    }),
  );
  expect(await workbook('/exports/users')).toContainEqual(
    expect.objectContaining({ Username: staff.desk.username, Roles: 'desk (Hotel berlin)', 'Sign-in': 'password' }),
  );
  expect(await workbook('/audit/export', { bookingId: id })).toMatchObject([
    {
      id,
      at: expect.any(Date),
      start: new Date(`${day.date}T09:00Z`),
      utcOffset: expect.stringMatching(/^\+0[12]:00$/),
    },
  ]);
});

test("a hotel's admin exports only that hotel's users", async () => {
  const { agent, username } = await chain.user('admin', 'tokyo');

  expect(recordsIn(await exported(agent, '/exports/users'))).toMatchObject([{ Username: username }]);
});

describe('roomlog export', () => {
  const signIn = () => ({ url: chain.system.sites[0].url, username: 'admin', password: ADMIN_PASSWORD });
  function folderFor(name: string): string {
    const folder = join(chain.system.folder, name);
    mkdirSync(folder);
    return folder;
  }

  test("takes its format from the file's ending, and writes CSV to standard output", async () => {
    const day = freshDay();
    await book(chain.admin, { title: 'Tasting', ...day('09:00', '10:00') });
    const [output, stdout] = [join(folderFor('whole'), 'day.ics'), new PassThrough()];

    await runExport('bookings', { ...signIn(), ...day.whole, room: 'alder', search: 'tast', output });
    await runExport('rooms', { ...signIn(), hotel: 'tokyo' }, undefined, stdout);

    expect(eventsIn(readFileSync(output, 'utf8'))).toMatchObject([{ summary: 'Tasting' }]);
    expect(recordsIn(await buffer(stdout.end()))).toMatchObject([{ 'Room ID': 'fuji' }]);
  });

  test('names what is wrong', async () => {
    await expect(runExport('bookings', { ...signIn(), hotel: 'paris' })).rejects.toThrow(/no hotel "paris"/);
    await expect(runExport('users', { ...signIn(), hotel: 'berlin' })).rejects.toThrow(
      'users cannot be filtered by --hotel',
    );
    await expect(runExport('free-rooms', signIn())).rejects.toThrow('needs --from and --to');
    await expect(runExport('rooms', { ...signIn(), output: folderFor('folder') })).rejects.toThrow('is not a file');
  });

  test('leaves the older file as it was if the answer breaks off', async () => {
    const site = createServer((_, response) => response.write('Room\r\n', () => response.destroy()));
    await new Promise<void>((resolve) => site.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void site.close());
    const folder = folderFor('broken');
    const output = join(folder, 'bookings.csv');
    writeFileSync(output, 'yesterday');

    const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
    await expect(runExport('bookings', { url, username: 'admin', token: 'any', output })).rejects.toThrow(
      'no whole file',
    );

    expect([readdirSync(folder), readFileSync(output, 'utf8')]).toEqual([['bookings.csv'], 'yesterday']);
  });
});
