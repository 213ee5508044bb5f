import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sitting } from '@roomlog/calendar';
import { describe, expect, test } from 'vitest';
import { itemsIn, linesIn } from './testing/tables.js';

const csv = (...rows: string[]): string => rows.map((row) => `"${row.replaceAll('|', '","')}"\r\n`).join('');

describe("MRBS's report", () => {
  const header =
    'Brief description|Area|Room|Start time|End time|Duration|Full Description|Type|Created by|' +
    'Confirmation status|Approval status|Last updated';
  const row = (start: string, end: string, statuses = 'Confirmed|Approved'): string =>
    `Board|Main|Alder|${start}|${end}|1.5 hours|Coffee|Internal|ann|${statuses}|${start}`;

  test.each([
    ['Tuesday, March 4, 2031 at 9:00\u202FAM', 'Tuesday, March 4, 2031 at 10:30\u202FAM'],
    ['Tuesday 4 March 2031 at 09:00', 'Tuesday 4 March 2031 at 10:30'],
  ])('loads with %s', async (start, end) => {
    const items = await itemsIn(csv(header, row(start, end), row(start, end, '|Awaiting approval')));
    const [from, to] = [Date.UTC(2031, 2, 4, 8), Date.UTC(2031, 2, 4, 9, 30)];
    const sitting = { start: from, end: to, room: 'Alder', area: 'Main', title: 'Board', note: 'Coffee' };
    expect(items.flatMap(({ sittings }) => sittings)).toEqual([
      { ...sitting, customer: { name: 'ann' }, status: 'confirmed' },
      { ...sitting, customer: { name: 'ann' }, status: 'tentative' },
    ]);
  });

  test('says that a period is not a time', async () => {
    const period = 'Period 1, Tuesday 4 March 2031';
    expect(await linesIn(csv(header, row(period, period)))).toEqual([expect.stringContaining(`"${period}" is not`)]);
  });
});

describe("LibreBooking's reservations", () => {
  const header =
    'User|Resource|Title|Description|Begin|End|Duration|Created|Last Modified|Reference Number|' +
    'Check In Time|Check Out Time|Original End';
  const row = (begin: string, end: string, created: string): string =>
    `Ann Lee|Alder|Board|Coffee|${begin}|${end}|1 hours 30 minutes|${created}||65e1f0|||`;

  test.each([
    ['Mon, 3/04 9:00 AM', 'Mon, 3/04 10:30 AM', '03/01/2024 2:15:00 PM'],
    ['Mon, 3/04 9:00 AM', 'Mon, 3/04 10:30 AM', '11/12/2021 2:15:00 PM'],
    ['Mon, 3/04 9:00 AM', 'Mon, 3/04 10:30 AM', '03/05/2024 2:15:00 PM'],
    ['04/03/2024 09:00', '04/03/2024 10:30', '01/03/2024 14:15:00'],
  ])('load with %s to %s, created %s', async (begin, end, created) => {
    const times = { start: Date.UTC(2024, 2, 4, 8), end: Date.UTC(2024, 2, 4, 9, 30) };
    expect(await itemsIn(csv(header, row(begin, end, created)))).toMatchObject([
      {
        uid: '65e1f0',
        sittings: [{ ...times, room: 'Alder', title: 'Board', note: 'Coffee', customer: { name: 'Ann Lee' } }],
      },
    ]);
  });

  test('have a year for each row, or a flaw where none is near', async () => {
    const created = '12/20/2024 2:15:00 PM';
    const file = csv(
      header,
      row('Tue, 12/31 10:00 PM', 'Wed, 1/01 2:00 AM', created),
      row('Thu, 1/02 9:00 AM', 'Thu, 1/02 10:00 AM', created),
      row('Mon, 1/02 9:00 AM', 'Mon, 1/02 10:00 AM', created),
    );
    expect(await linesIn(file)).toEqual([
      'Alder 2024-12-31T21:00Z 2025-01-01T01:00Z Board',
      'Alder 2025-01-02T08:00Z 2025-01-02T09:00Z Board',
      expect.stringContaining('has no year'),
    ]);
  });
});

const folder = process.env.ROOMLOG_TEST_DATA;
const NO_DATA = 'ROOMLOG_TEST_DATA must name a folder with schedules/';
if (!folder && process.env.CI === 'true') throw new Error(NO_DATA);
if (!folder) console.warn(`SKIPPED: reading real schedules. ${NO_DATA}.`);

interface Expected {
  events: number;
  acceptedPerRoom: Record<string, number>;
  refusedEvents: { row: number }[];
  skippedEvents: { row: number }[];
}

test.skipIf(!folder).each(['fosdem-2025.csv', '36c3.csv'])('%s has the rows that are expected of it', async (name) => {
  const bytesOf = (file: string): Buffer => readFileSync(join(folder ?? '', 'schedules', file));
  const expected = (JSON.parse(bytesOf('expected.json').toString()) as { files: Record<string, Expected> }).files[name];
  const rooms = new Map<string, Sitting[]>();
  const [refused, skipped]: [number[], number[]] = [[], []];
  const items = await itemsIn(bytesOf(name));
  for (const { number, sittings } of items) {
    const [sitting] = sittings;
    const taken = rooms.get(sitting?.room ?? '') ?? [];
    if (!sitting?.room) skipped.push(number);
    else if (taken.some(({ start, end }) => start < sitting.end && sitting.start < end)) refused.push(number);
    else rooms.set(sitting.room, [...taken, sitting]);
  }
  expect(items).toHaveLength(expected?.events ?? 0);
  expect(Object.fromEntries([...rooms].map(([room, { length }]) => [room, length]))).toEqual(expected?.acceptedPerRoom);
  expect(refused).toEqual(expected?.refusedEvents.map(({ row }) => row));
  expect(skipped).toEqual(expected?.skippedEvents.map(({ row }) => row));
});
