import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { counter } from '../system/each-file.js';
import { useHotelChain } from './hotel-chain.js';
import { imported } from './importing.js';

const folder = process.env.ROOMLOG_TEST_DATA;
if (!folder && process.env.CI !== 'true')
  console.warn('SKIPPED: importing real files. ROOMLOG_TEST_DATA must name a folder with schedules/ and ical/.');

type Numbered = { row?: number; event?: number };

interface Schedule {
  accepted: number;
  refused: number;
  skipped: number;
  acceptedPerRoom: Record<string, number>;
  refusedEvents: (Numbered & { clashesWith: Numbered[] })[];
  skippedEvents: Numbered[];
}

interface Calendar {
  window: { from: string; to: string };
  complete: boolean;
  occurrences: { start: string; end: string; status?: string }[];
}

const fileAt = (...path: string[]) => readFileSync(join(folder ?? '', ...path));
const expectedIn = <Each>(kind: string): Record<string, Each> =>
  folder ? JSON.parse(fileAt(kind, 'expected.json').toString()).files : {};
const numberOf = ({ row, event }: Numbered) => row ?? event;
const nextHotel = counter();

describe.skipIf(!folder)('real files', () => {
  const chain = useHotelChain({ sites: 1 });
  const emptyHotel = async (rooms: (id: string) => string[] = () => []) => {
    const hotelId = `empty-${nextHotel()}`;
    await chain.system.addHotel(hotelId, rooms(hotelId));
    return hotelId;
  };

  test.for(Object.entries(expectedIn<Schedule>('schedules')))('the schedule %s', async ([name, expected]) => {
    const [query, file] = [{ hotelId: await emptyHotel(), createRooms: true }, fileAt('schedules', name)];
    const { accepted, refused, skipped, acceptedPerRoom, refusedEvents, skippedEvents } = expected;

    const { rows, rooms, ...counts } = await imported(chain.admin, file, query);

    expect(counts).toMatchObject({ accepted, refused, skipped });
    const those = (result: string) => rows.filter((row) => row.result === result);
    expect(those('skipped').map(numberOf)).toEqual(skippedEvents.map(numberOf));
    expect(those('refused').map(({ row, clash }) => [row, clash?.row])).toEqual(
      refusedEvents.map((each) => [numberOf(each), expect.toBeOneOf(each.clashesWith.map(numberOf))]),
    );
    const bookings = await chain.system.sites[0].list('/bookings', { hotelId: query.hotelId });
    const perRoom = rooms.map((room) => [room.name, bookings.filter(({ roomId }) => roomId === room.roomId).length]);
    expect(Object.fromEntries(perRoom)).toEqual(acceptedPerRoom);
    const again = await imported(chain.admin, file, query);
    expect(again).toMatchObject({ accepted: 0, refused, skipped: accepted + skipped });
  });

  const calendars = expectedIn<Calendar>('ical');
  const names = folder ? readdirSync(join(folder, 'ical')).filter((name) => name.endsWith('.ics')) : [];

  test.for(names)('the calendar %s', async (name) => {
    const hotelId = await emptyHotel((id) => [id]);
    const { window, complete, occurrences = [] } = calendars[name] ?? {};
    // The horizon keeps the test short: some of these have repeated for twenty years.
    const query = { hotelId, roomId: hotelId, createRooms: true, horizon: window?.to };

    const { rows } = await imported(chain.admin, fileAt('ical', name), query);

    expect(rows.length).toBeGreaterThan(0);
    expect(rows.filter(({ result, code, detail }) => result !== 'accepted' && !(code && detail))).toEqual([]);
    if (!window) return;
    const written = (start = '', end = '', isOff = false) => `${Date.parse(start)} ${Date.parse(end)} ${isOff}`;
    const found = rows
      .filter(
        ({ start = '' }) => Date.parse(start) >= Date.parse(window.from) && Date.parse(start) < Date.parse(window.to),
      )
      .map(({ start, end, code }) => written(start, end, code === 'cancelled'));
    const wanted = occurrences.map(({ start, end, status }) => written(start, end, status === 'CANCELLED'));
    expect(found.filter((each) => complete || wanted.includes(each)).toSorted()).toEqual(wanted.toSorted());
    expect(rows.filter(({ result, code }) => result === 'refused' && code !== 'room-taken')).toEqual([]);
  });
});
