import { timeZone } from '@roomlog/contracts';
import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { Problem } from '../http/problem.js';
import { formatTime, parseTime } from './hotel-time.js';

const MINUTE = 60_000;
const ZONES = ['Europe/Berlin', 'America/St_Johns', 'America/Santiago', 'Australia/Lord_Howe', 'Pacific/Apia'];

/** The time in UTC, or the code of the problem. */
function read(text: string, zone = 'Europe/Berlin') {
  try {
    return new Date(parseTime(text, zone, 'start')).toISOString();
  } catch (error) {
    if (error instanceof Problem && 'code' in error.body) return error.body.code;
    throw error;
  }
}

const nearAClockChange = fc
  .tuple(fc.constantFrom(...ZONES), fc.integer({ min: 1990, max: 2020 }), fc.integer({ min: 1, max: 12 }))
  .chain(([zone, year, month]) => {
    const start = Temporal.ZonedDateTime.from({ timeZone: zone, year, month, day: 1 });
    const change = start.getTimeZoneTransition('next') ?? start;
    const quarters = fc.oneof(fc.integer({ min: -8, max: 8 }), fc.integer({ min: -200, max: 200 }));
    return quarters.map((count) => ({ zone, change, minutes: 15 * count }));
  });

test('writes an instant as Temporal does, and reads it back', () => {
  const property = fc.property(nearAClockChange, ({ zone, change, minutes }) => {
    const instant = change.epochMilliseconds + minutes * MINUTE;

    expect(formatTime(instant, zone)).toBe(change.add({ minutes }).toString({ timeZoneName: 'never' }));
    expect(parseTime(formatTime(instant, zone), 'UTC', 'start')).toBe(instant);
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
});

test('reads a wall-clock time as Temporal does', () => {
  const property = fc.property(nearAClockChange, ({ zone, change, minutes }) => {
    const wallClock = change.toPlainDateTime().add({ minutes });
    const earlier = wallClock.toZonedDateTime(zone, { disambiguation: 'earlier' });
    const later = wallClock.toZonedDateTime(zone, { disambiguation: 'later' });
    const problem = earlier.toPlainDateTime().equals(wallClock) ? 'time-is-ambiguous' : 'time-does-not-exist';

    expect(read(wallClock.toString(), zone)).toBe(
      earlier.equals(later) ? new Date(earlier.epochMilliseconds).toISOString() : problem,
    );
  });
  fc.assert(property, { seed: 6, numRuns: 400 });
});

test.each([
  ['2021-05-06T09:00', '2021-05-06T07:00:00.000Z'],
  ['2021-05-06 09:00:30', '2021-05-06T07:00:30.000Z'],
  ['2021-05-06t09:00z', '2021-05-06T09:00:00.000Z'],
  ['2021-05-06T09:00:00,25+0530', '2021-05-06T03:30:00.250Z'],
  ['2021-05-06T09:00-04', '2021-05-06T13:00:00.000Z'],
  ['2021-05-06T09:00 02:00', '2021-05-06T07:00:00.000Z'],
  ['2021-05-06T24:00', '2021-05-06T22:00:00.000Z'],
  ['2021-05-06', '2021-05-05T22:00:00.000Z'],
  ['2021-03-28T02:30', 'time-does-not-exist'],
  ['2021-10-31T02:30', 'time-is-ambiguous'],
  ['2021-10-31T02:30+01:00', '2021-10-31T01:30:00.000Z'],
])('%s in Berlin is %s', (text, expected) => {
  expect(read(text)).toBe(expected);
});

test.each([
  '',
  'tomorrow',
  '06.05.2021',
  '1620284400000',
  '2021-05-06T9:00',
  '2021-05-06T09:00Z ',
  '2021-02-29',
  '2021-13-01',
  '2021-05-00',
  '2021-05-06T24:01',
  '2021-05-06T09:60',
  '0021-05-06',
  '0100-01-01T00:00',
  '1969-12-31T23:59Z',
  '9999-12-31T24:00',
])('"%s" is refused', (text) => {
  expect(read(text)).toBe('invalid-request');
});

test('a day whose midnight is skipped starts at one', () => {
  expect(read('2018-11-04', 'America/Sao_Paulo')).toBe('2018-11-04T03:00:00.000Z');
});

test('every zone that a hotel can be given can tell the time', () => {
  const zones = ['UTC', 'europe/berlin', 'Asia/Kolkata', 'Japan', 'Etc/GMT+5', 'CET', 'PST', 'IST', 'bst', '+01:00'];

  for (const zone of zones.filter((candidate) => timeZone.safeParse(candidate).success)) {
    expect(() => formatTime(0, zone), zone).not.toThrow();
  }
});
