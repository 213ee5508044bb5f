import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Sitting } from '../schedule.js';
import { readCalendar } from './read-calendar.js';
import { at, periods, starts } from './testing/samples.js';

interface Occurrence {
  start: string;
  end: string;
  allDay?: boolean;
  status?: string;
}
interface Window {
  from: string;
  to: string;
}
interface Calendars {
  files: Record<string, { window: Window; complete: boolean; occurrences: Occurrence[] }>;
  disagreements: Record<string, { window: Window; readings: Record<string, { notInAgreedList: Occurrence[] }> }>;
}
interface Schedule {
  events: number;
  acceptedPerRoom: Record<string, number>;
  refusedEvents: { event: number; uid: string }[];
  skippedEvents: { event: number; uid: string }[];
}

const folder = process.env.ROOMLOG_TEST_DATA;
if (!folder && process.env.CI === 'true')
  throw new Error('ROOMLOG_TEST_DATA must name a folder with ical/ and schedules/');

const bytesOf = (path: string) => readFileSync(join(folder ?? '', path));
const expected = (name: string): unknown =>
  folder ? JSON.parse(bytesOf(`${name}/expected.json`).toString()) : { files: {} };
const calendars = expected('ical') as Calendars;
const schedules = Object.entries((expected('schedules') as { files: Record<string, Schedule> }).files);

const itemsOf = (path: string, horizon = at('2021-01-01T00:00'), zone = 'UTC') => [
  ...readCalendar(bytesOf(path), { zone, horizon }),
];
const line = (start: number, end: number, allDay = false, status = 'confirmed') =>
  `${new Date(start).toISOString()} ${new Date(end).toISOString()} ${allDay} ${status.toLowerCase()}`;
const lines = (list: Occurrence[] = []) =>
  list.map(({ start, end, allDay, status }) => line(Date.parse(start), Date.parse(end), allDay, status)).sort();

function found(name: string, { from, to }: Window): string[] {
  const items = itemsOf(`ical/${name}`, Date.parse(to));
  expect(items.flatMap(({ flaw }) => flaw ?? [])).toEqual([]);
  return items
    .flatMap(({ sittings }) => sittings)
    .filter(({ start }) => start >= Date.parse(from) && start < Date.parse(to))
    .map(({ start, end, allDay, status }) => line(start, end, allDay, status))
    .sort();
}

describe.skipIf(!folder)('files that real programs wrote', () => {
  test.each(Object.entries(calendars.files).filter(([, { complete }]) => complete))('%s', (name, file) => {
    expect(found(name, file.window)).toEqual(lines(file.occurrences));
  });

  test.each(schedules.filter(([name]) => name.endsWith('.ics')))('%s books as expected', (name, schedule) => {
    const items = itemsOf(`schedules/${name}`);
    const rooms = new Map<string, Sitting[]>();
    const refused: Schedule['refusedEvents'] = [];
    const skipped: Schedule['skippedEvents'] = [];
    for (const { number, uid = '', sittings } of items) {
      const [sitting] = sittings;
      const taken = rooms.get(sitting?.room ?? '') ?? [];
      if (!sitting?.room) skipped.push({ event: number, uid });
      else if (taken.some(({ start, end }) => start < sitting.end && sitting.start < end))
        refused.push({ event: number, uid });
      else rooms.set(sitting.room, [...taken, sitting]);
    }

    expect(items).toHaveLength(schedule.events);
    expect(Object.fromEntries([...rooms].map(([room, { length }]) => [room, length]))).toEqual(
      schedule.acceptedPerRoom,
    );
    expect(schedule.refusedEvents).toMatchObject(refused);
    expect(schedule.skippedEvents).toMatchObject(skipped);
  });

  test('THISANDFUTURE moves the later dates, as the one other reader that knows it does', () => {
    const name = 'range-thisandfuture.ics';
    const disputed = calendars.disagreements[name]?.readings['ical.js']?.notInAgreedList ?? [];

    expect(found(name, { from: '2024-09-01', to: '2024-10-01' })).toEqual(
      lines([...(calendars.files[name]?.occurrences ?? []), ...disputed]),
    );
  });

  test('display names need no VTIMEZONE, and a DTSTART that is off the rule is kept', () => {
    const name = 'exchange-owa-no-vtimezone.ics';
    const ruled = calendars.disagreements[name]?.readings['node-ical']?.notInAgreedList ?? [];

    expect(found(name, { from: '2020-10-01', to: '2020-12-01' })).toEqual(
      lines([...ruled, { start: '2020-11-02T18:30:00Z', end: '2020-11-02T20:00:00Z' }]),
    );
  });

  test('spaces in BYDAY give every weekday to 22 July', () => {
    const days = ['03', '06', '07', '08', '09', '10', '13', '14', '15', '16', '17', '20', '21', '22'];

    expect(itemsOf('ical/exchange-cdo-spaces-in-byday.ics').flatMap(periods)).toEqual(
      days.map((day) => `2015-07-${day}T08:00 2015-07-${day}T08:30`),
    );
  });

  test('a DTSTART with its value inside the quotes is named, and the other events are read', () => {
    const items = itemsOf('ical/exchange-many-zones.ics');

    expect(items.map((item) => item.flaw?.detail ?? starts(item)[0])).toEqual([
      '2020-09-10T07:00',
      expect.stringContaining('DTSTART;TZID="W. Europe Standard Time:20200609T090000"'),
      '2020-09-15T15:30',
      '2020-07-07T19:00',
    ]);
    expect(starts(items[3])).not.toContain('2020-07-21T19:00');
    expect(starts(items[3]).at(-1)).toBe('2021-03-09T20:00');
  });

  test("in the writer's own zone, an all-day series reaches the day whose midnight is its UNTIL", () => {
    const [bins] = itemsOf('ical/exchange-all-day-moved.ics', undefined, 'Europe/London');

    expect(starts(bins).at(-1)).toBe('2020-09-16T23:00');
  });
});
