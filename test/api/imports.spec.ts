import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_IMPORT_ROOMS, type ImportLine, type ImportReport, type RoomView } from '@roomlog/contracts';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runImport } from '../../apps/cli/src/import/run-import.js';
import { kafka } from '../system/deployments.js';
import { ADMIN_PASSWORD } from '../system/start-system.js';
import { quickToNotice } from './cut-off-site.js';
import { book, bookingsOf, dayIn, positionOf, problemOf, read, useHotelChain, type Chain } from './hotel-chain.js';
import { calendar, imported, linesOf, resultsOf, sendFile, table, type Line } from './importing.js';
import { ownHotel } from './own-hotel.js';

const day = dayIn(20);
const row = (room: string, from: number, to: number, title?: string): Line => {
  const { start, end } = day(...([from, to].map((hour) => `${String(hour).padStart(2, '0')}:00`) as [string, string]));
  return [room, start, end, title];
};
const stamp = (hour: number, days = 0) => `${dayIn(20 + days).date.replaceAll('-', '')}T${hour}0000`;
const event = (hour: number, ...more: string[]) => [`DTSTART:${stamp(hour)}`, `DTEND:${stamp(hour + 1)}`, ...more];
const many = (count: number) => {
  const at = (index: number) => new Date(Date.UTC(2020, 0, 1, index)).toISOString();
  return table(Array.from({ length: count }, (_, index) => [index % 2 ? 'Oak' : 'Elm', at(index), at(index + 1)]));
};

const HALLS = { a: {}, b: { teardownMinutes: 30 }, c: {}, ab: { sections: ['a', 'b'] }, bc: { sections: ['b', 'c'] } };

function onEitherLog(chain: Chain, numRuns: number) {
  test('a file books nothing twice, at any site, also after its bookings were moved or cancelled', async () => {
    const { hotelId, Oak } = await ownHotel(chain, { Oak: {} });
    const blocker = await book(chain.admin, { roomId: Oak, ...day('15:00', '16:00') });
    const file = table([
      row('Oak', 9, 10),
      row('Oak', 9, 10),
      row('Oak', 11, 12),
      row('Oak', 13, 14),
      row('Oak', 15, 16),
    ]);
    const first = await imported(chain.admin, file, { hotelId });
    const [kept, , moved, cancelled] = first.rows.map(({ bookingId }) => bookingId);
    expect(first).toMatchObject({ accepted: 3, refused: 2, skipped: 0, total: 5 });
    expect(first.rows[1]).toMatchObject({ row: 2, code: 'room-taken', clash: { bookingId: kept, row: 1 } });
    expect(first.rows[4]?.clash).toEqual({ bookingId: blocker.id, start: blocker.start, end: blocker.end });
    await chain.admin.patch(`/bookings/${moved}`).send(day('18:00', '19:00')).expect(200);
    await chain.admin.patch(`/rooms/${Oak}`).send({ name: 'Old oak' }).expect(200);
    for (const id of [cancelled, blocker.id]) await chain.admin.delete(`/bookings/${id}`).expect(200);

    const again = await imported(chain.otherSite.admin, file, { hotelId, rooms: JSON.stringify({ Oak }) });

    expect(resultsOf(again)).toEqual([
      'already-imported',
      'already-imported',
      'already-imported',
      'already-imported',
      'accepted',
    ]);
    expect(again.rows.slice(0, 4).map(({ bookingId }) => bookingId)).toEqual([kept, kept, moved, cancelled]);
    expect(await bookingsOf(chain.otherSite.admin, { hotelId })).toHaveLength(3);
  });

  test('a dry run writes nothing, and reports what the import then does, in file order, through halls too', async () => {
    const { hotelId } = await ownHotel(chain, { ...HALLS, short: { policy: { longestMinutes: 60 } } });
    const rooms = fc.constantFrom(...Object.keys(HALLS), 'short', 'new');
    const wishes = fc.array(fc.tuple(rooms, fc.nat(11), fc.nat(3)), { minLength: 15, maxLength: 40 });
    // A dry run cannot know the ids.
    const withoutIds = ({ rows, ...rest }: ImportReport) => ({
      ...rest,
      dryRun: undefined,
      rows: rows.map((each) => ({
        ...each,
        bookingId: each.result === 'accepted' || each.bookingId,
        clash: each.clash?.row ? { ...each.clash, bookingId: '' } : each.clash,
      })),
    });
    let runs = 0;
    const property = fc.asyncProperty(wishes, async (drawn) => {
      // Two files share each day, and each has a new room.
      const at = (hour: number) => new Date(Date.UTC(2021, 0, 1 + (runs >> 1), hour)).toISOString();
      const lines = drawn.map(([room, from, hours]): Line => [
        room === 'new' ? `new ${runs}` : room,
        at(from),
        at(from + hours),
      ]);
      const query = { hotelId, createRooms: true };
      runs += 1;
      await chain.system.caughtUp();
      const commands = async () =>
        (await chain.system.decisions()).filter(({ command }) => command && command.actor !== 'system');
      const before = await commands();

      const dry = await imported(chain.admin, table(lines), { ...query, dryRun: true });

      expect(await commands()).toHaveLength(before.length);
      expect(withoutIds(await imported(chain.admin, table(lines), query))).toEqual(withoutIds(dry));
      expect(dry.rows.filter(({ result, bookingId }) => result === 'accepted' && bookingId)).toEqual([]);
    });
    await fc.assert(property, { seed: 10, numRuns, endOnFailure: true });
  });
}

describe.skipIf(kafka.skip)('on Kafka', () => {
  onEitherLog(useHotelChain(kafka.options), 2);
});

describe('on the embedded log', () => {
  const chain = useHotelChain({ settings: quickToNotice('site-2') });
  onEitherLog(chain, 8);

  test('rooms are found by name or id, loosely only where that is plain, and the others are named', async () => {
    const rooms = { Oak: {}, 'Blue Room': {}, Twin: {}, twin: {}, Elm: {}, Ash: {} };
    const hotelId = 'named';
    const ids = ['oak', 'blue', 'twin-1', 'twin-2', 'elm-1', 'ash-1'];
    await chain.system.addHotel(
      hotelId,
      Object.keys(rooms).map((name, index) => ({ id: ids[index]!, name })),
    );
    const names = [
      'Oak',
      'blue',
      'BLUE  room',
      'twin',
      'TWIN',
      'East/Elm',
      'East/Ash',
      'West/Ash',
      'Saal',
      'Online',
      'alder',
      '',
    ];
    const file = table(names.map((name, index) => row(name, 8 + index, 9 + index)));

    const report = await imported(chain.admin, file, { hotelId, rooms: '{"Saal":"oak","Online":null}' });

    const unknown = 'room-not-found';
    expect(report.rows.map(({ roomId, code }) => roomId ?? code)).toEqual([
      'oak',
      'blue',
      'blue',
      'twin-2',
      unknown,
      'elm-1',
      unknown,
      unknown,
      'oak',
      'room-left-out',
      unknown,
      'no-room',
    ]);
    expect(report.rooms.filter(({ result }) => result === 'unknown').map(({ name }) => name)).toEqual([
      'TWIN',
      'East/Ash',
      'West/Ash',
      'alder',
    ]);
    expect(await problemOf(sendFile(chain.admin, file, { hotelId, roomId: 'alder' }))).toBe('404 room-not-found');
    expect(await problemOf(sendFile(chain.admin, file, { hotelId, rooms: '{' }))).toBe('400 invalid-request');
  });

  test('no text loses a booking, and a new room is made to fit its rows', async () => {
    const { hotelId } = await ownHotel(chain, {});
    const [long, [, start, end]] = ['😀'.repeat(400), row('', 9, 10)];
    const file = `room;start;end;title;customer;email;attendees;layout;status
      ${'Hall '.repeat(60)};${start};${end};${long};;;80;theatre;
      Oak;${start};${end};"Two\nlines\u0007";Ada;ada at home;;;tentative
      Elm;${start};${end};;;ada@example.com;;;
      Ash;${start};${end};Off;;;;;cancelled`;

    const answer = await sendFile(chain.admin, file, { hotelId, createRooms: true }).expect(200);

    expect(resultsOf(answer.body)).toEqual(['accepted', 'accepted', 'accepted', 'cancelled']);
    const elsewhere = chain.otherSite.admin.set(positionOf(answer));
    const bookings = (answer.body as ImportReport).rows.slice(0, 3).map(({ bookingId }) => read(elsewhere, bookingId!));
    expect(await Promise.all(bookings)).toMatchObject([
      { title: `${'😀'.repeat(249)}…`, note: long, attendees: 80, layout: 'theatre' },
      { title: 'Two lines', customer: { name: 'Ada' }, note: 'ada at home', status: 'confirmed' },
      { title: 'Untitled', customer: { email: 'ada@example.com' } },
    ]);
    const rooms = await chain.otherSite.list<RoomView>('/rooms', { hotelId });
    expect(rooms.map(({ name, capacity }) => `${name.length} ${capacity}`)).toEqual(['3 10', '200 80', '3 10']);
  });

  test('events count by their dates, whatever their UIDs, and a rule without an end stops at the horizon', async () => {
    const { hotelId, Oak } = await ownHotel(chain, { Oak: { policy: { horizonDays: 30 } } });
    const file = calendar(
      event(10, 'UID:same'),
      event(11, 'UID:same'),
      event(12),
      event(13, 'STATUS:TENTATIVE'),
      event(14, 'RRULE:FREQ=WEEKLY'),
      event(15, 'RRULE:FREQ=MINUTELY'),
      [`DTSTART:${stamp(16)}`],
    );

    const report = await imported(chain.admin, file, { hotelId, roomId: Oak, tentative: 'skip', rows: 'unbooked' });

    expect(report).toMatchObject({ accepted: 5, refused: 1, skipped: 2, total: 8 });
    expect(resultsOf(report)).toEqual(['tentative', 'too-many-occurrences', 'no-end']);
  });

  test('a rule without an end is booked for two years from its start, or from today with all its past', async () => {
    const { hotelId, Oak } = await ownHotel(chain, { Oak: {} });
    const daily = (days: number) => [`DTSTART:${stamp(10, days)}`, `DTEND:${stamp(11, days)}`, 'RRULE:FREQ=DAILY'];

    const { rows } = await imported(chain.admin, calendar(daily(-1020), daily(2000)), {
      hotelId,
      roomId: Oak,
      dryRun: true,
    });

    const counts = [1, 2].map((number) => rows.filter((each) => each.row === number).length);
    expect(counts).toEqual([expect.closeTo(1730, -1), expect.closeTo(730, -1)]);
    expect(new Set(resultsOf({ rows }))).toEqual(new Set(['accepted']));
  });

  test('exports of MRBS and LibreBooking load as they are', async () => {
    const { hotelId, Oak } = await ownHotel(chain, { Oak: {} });
    const series = ['UID:7', 'LOCATION:Main/Oak', 'SUMMARY:Board'];
    const mrbsCalendar = calendar(
      event(10, ...series, 'RRULE:FREQ=DAILY;COUNT=3', `EXDATE:${stamp(10, 1)},${stamp(10, 2)}`),
      [...series, `RECURRENCE-ID:${stamp(10, 1)}`, `DTSTART:${stamp(14, 1)}`, `DTEND:${stamp(15, 1)}`],
    );
    const mrbsReport = `Brief description,Area,Room,Start time,End time,Duration,Full Description,Created by,Last updated
      Choir,Main,Oak,"Monday, March 4, 2024 at 9:00 AM","Monday, March 4, 2024 at 10:00 AM",1 hour,,ann,"Friday, March 1, 2024 at 8:00 AM"`;
    const libreBooking = `User,Resource,Title,Description,Begin,End,Duration,Created,Last Modified,Reference Number
      Ann Lee,Oak,Yoga,,"Tue, 3/05 9:00 AM","Tue, 3/05 10:00 AM",1 hours,03/01/2024 8:00 AM,,65e1`;

    for (const file of [mrbsCalendar, mrbsReport, libreBooking]) await imported(chain.admin, file, { hotelId });

    expect(
      (await bookingsOf(chain.admin, { roomId: Oak })).map(({ title, start }) => `${start.slice(0, 16)} ${title}`),
    ).toEqual([
      '2024-03-04T09:00 Choir',
      '2024-03-05T09:00 Yoga',
      `${day.date}T10:00 Board`,
      `${dayIn(21).date}T14:00 Board`,
    ]);
  });

  test('a row that was exported from here is known, wherever its booking has gone', async () => {
    const { hotelId, Oak } = await ownHotel(chain, { Oak: {} });
    const { id } = await book(chain.admin, { roomId: Oak, ...day('09:00', '10:00') });
    await chain.admin.patch(`/bookings/${id}`).send(day('11:00', '12:00')).expect(200);
    const lines = [row('Oak', 9, 10), row('Oak', 11, 12), row('Oak', 13, 14)].map((line) => `${line.join()},${id}`);

    const report = await imported(chain.admin, ['Room,Start,End,Title,Booking ID', ...lines].join('\n'), { hotelId });

    expect(resultsOf(report)).toEqual(['already-booked', 'already-booked', 'accepted']);
  });

  test('a row that a file has twice does not come back once it is cancelled', async () => {
    const { hotelId } = await ownHotel(chain, { Oak: {} });
    const file = table([row('Oak', 9, 10), row('Oak', 9, 10)]);
    const { rows } = await imported(chain.admin, file, { hotelId });
    await chain.admin.delete(`/bookings/${rows[0]?.bookingId}`).expect(200);

    expect(await imported(chain.admin, file, { hotelId })).toMatchObject({ accepted: 0, skipped: 2 });
  });

  test("a hotel takes only its own part of the chain's export", async () => {
    const { hotelId, Oak } = await ownHotel(chain, { Oak: {} });
    const inOak = (hour: number, hotel: string, room: string) =>
      event(hour, 'LOCATION:Oak', `X-ROOMLOG-HOTEL-ID:${hotel}`, `X-ROOMLOG-ROOM-ID:${room}`);
    const file = calendar(inOak(10, 'paris', 'paris-oak'), inOak(12, hotelId, Oak));

    expect(resultsOf(await imported(chain.admin, file, { hotelId }))).toEqual(['room-left-out', 'accepted']);
  });

  test('a calendar is known under any type, and a far horizon does not lift the limit on its dates', async () => {
    const { hotelId, Oak: roomId } = await ownHotel(chain, { Oak: {} });
    const sending = chain.admin.post('/imports').query({ hotelId, roomId, horizon: '2900-01-01' }).type('text/plain');

    const { body } = await sending.send(`\uFEFF${calendar(event(10, 'RRULE:FREQ=DAILY'))}`).expect(200);

    expect(resultsOf(body)).toEqual(['too-many-occurrences']);
  });

  test('a file that would need a guess is refused, with the option that settles it', async () => {
    const { hotelId } = await ownHotel(chain, { Oak: {} });
    const file = 'Wo,start,end,title\nOak,03/04/2024 09:00,03/04/2024 10:00,Review';
    const mapping = '{"room":"Wo"}';

    const { body } = await sendFile(chain.admin, file, { hotelId }).expect(422);

    expect(body).toMatchObject({
      code: 'unreadable-file',
      option: 'mapping',
      columns: ['Wo', 'start', 'end', 'title'],
    });
    expect((await sendFile(chain.admin, file, { hotelId, mapping })).body.option).toBe('dateOrder');
    const { rows } = await imported(chain.admin, file, { hotelId, mapping, dateOrder: 'dmy' });
    expect(rows).toMatchObject([{ result: 'accepted', start: '2024-04-03T09:00:00+02:00' }]);
    const asJson = chain.admin.post('/imports').query({ hotelId }).send({});
    expect(await problemOf(asJson)).toBe('415 unsupported-media-type');
  });

  test('two imports of one file at once book each row once, and neither reports a clash', async () => {
    const { hotelId } = await ownHotel(chain, {});
    const sending = chain.system.sites.map(({ admin }) => imported(admin, many(300), { hotelId, createRooms: true }));

    const [one, other] = await Promise.all(sending);

    expect([one!.accepted + other!.accepted, one!.skipped + other!.skipped]).toEqual([300, 300]);
  });

  test('an import shows progress, stops when its site is cut off, and goes on elsewhere', async () => {
    const { hotelId } = await ownHotel(chain, { Oak: {}, Elm: {} });
    const [file, lobby, lines] = [many(2000), chain.otherSite, [] as ImportLine[]];
    await lobby.reconnect();
    const cut = async () => {
      for await (const line of linesOf(lobby, chain.system.adminToken, file, hotelId))
        if (lines.push(line) === 2) lobby.cable?.cut();
    };
    await cut();

    expect(lines.slice(0, 2)).toMatchObject([
      { type: 'start', total: 2000 },
      { type: 'rows', refused: 0 },
    ]);
    expect(lines.at(-1)).toMatchObject({ type: 'problem', problem: { code: 'import-interrupted' } });
    expect(await problemOf(sendFile(lobby.admin, file, { hotelId, dryRun: true }))).toBe('503 cut-off');
    await lobby.reconnect();
    const { accepted, skipped, rows } = await imported(chain.admin, file, { hotelId });
    expect([accepted > 0, skipped > 0, accepted + skipped]).toEqual([true, true, 2000]);
    const booked = await chain.system.sites[0].list('/bookings', { hotelId });
    expect(rows.map(({ bookingId }) => bookingId)).toEqual(booked.map(({ id }) => id));
  });

  test('an import whose site was killed is resumed, with a true report', async () => {
    const { hotelId } = await ownHotel(chain, { Oak: {}, Elm: {} });
    const [file, { service }] = [many(1500), chain.otherSite];
    const lines = linesOf(chain.otherSite, chain.system.adminToken, file, hotelId);
    expect([await lines.next(), await lines.next()]).toMatchObject([
      { value: { type: 'start' } },
      { value: { type: 'rows' } },
    ]);
    await service.kill();
    await service.start();

    const { refused, skipped, rows } = await imported(chain.otherSite.admin, file, { hotelId });

    expect([refused, skipped > 0]).toEqual([0, true]);
    const booked = await chain.otherSite.list('/bookings', { hotelId });
    expect(rows.map(({ bookingId }) => bookingId)).toEqual(booked.map(({ id }) => id));
  });

  test('a file that names too many rooms changes nothing', async () => {
    const { hotelId } = await ownHotel(chain, {});
    const file = table(Array.from({ length: MAX_IMPORT_ROOMS + 1 }, (_, index) => row(`Room ${index}`, 9, 10)));

    expect(await problemOf(sendFile(chain.admin, file, { hotelId, createRooms: true }))).toBe('413 payload-too-large');
    expect(await chain.system.sites[0].list('/rooms', { hotelId })).toEqual([]);
  });

  test('the OpenAPI document gives both forms of the answer', async () => {
    const { paths } = (await chain.admin.get('/openapi.json')).body;

    const { content } = paths['/api/v1/imports'].post.responses[200];

    expect(Object.keys(content).toSorted()).toEqual(['application/json', 'application/x-ndjson']);
  });

  test('the command sums up, writes the report, and says by its exit code whether rows were refused', async () => {
    const { hotelId: hotel, Oak } = await ownHotel(chain, { Oak: {} });
    const [file, report] = ['rows.csv', 'report.csv'].map((name) => join(chain.system.folder, name)) as [
      string,
      string,
    ];
    await writeFile(file, table([row('Oak', 9, 10, '=1+1'), row('Saal', 9, 10)]));
    const flags = { url: chain.system.sites[0].url, hotel, username: 'admin', token: chain.system.adminToken };

    const { words, exitCode } = await runImport(file, { ...flags, report, token: undefined, password: ADMIN_PASSWORD });

    expect(exitCode).toBe(2);
    expect(words.split('\n')).toEqual([
      '1 accepted, 1 refused, 0 skipped.',
      'Rooms not found: "Saal".',
      expect.stringMatching(
        /1 refused as room-not-found. Row 2: .* Set --map-room to .* or --create-rooms to add it.$/,
      ),
    ]);
    expect(await readFile(report, 'utf8')).toMatch(
      new RegExp(`^\uFEFFrow,result,.*\r\n1,accepted,Oak,${Oak},.*,'=1\\+1,.*\r\n2,refused,`),
    );
    expect(await runImport(file, { ...flags, mapRoom: { Saal: '' } })).toMatchObject({ exitCode: 0 });
    await expect(runImport(file, { ...flags, column: { room: 'Wo' } })).rejects.toThrow('Set --column to');
    await expect(runImport(file, { ...flags, report: file })).rejects.toThrow('would overwrite');
  });
});
