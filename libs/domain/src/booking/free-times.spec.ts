import { WEEKDAYS, type RoomChanges } from '@roomlog/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { givenAlder, type Alder } from '../testing/alder.js';
import { may } from '../testing/chain.js';
import { book, OVERRIDE } from '../testing/requests.js';
import { MINUTE } from '../time/wall-clock.js';
import { freeTimesOn } from './free-times.js';
import { QUARTER_HOUR } from './nearest.js';

const freeOn = ({ sheet }: Alder, midnight: number, layout?: 'theatre') =>
  freeTimesOn(sheet, { roomId: 'alder', layout }, midnight, sheet.asking);
const daily = (from: string, to: string) => [{ days: [...WEEKDAYS], from, to }];
const clock = (instant: number) => new Date(instant).toISOString().slice(11, 16);

test.each<[RoomChanges, string]>([
  [{}, '00:00-10:00 12:00-00:00'],
  [{ setupMinutes: 30, teardownMinutes: 10 }, '00:00-09:15 12:45-00:00'],
  [{ policy: { openingHours: daily('09:00', '18:00'), shortestMinutes: 90 } }, '12:00-18:00'],
  [{ policy: { closures: [{ name: 'Painting', start: '2031-05-06', end: '2031-05-07T15:00' }] } }, '15:00-00:00'],
  [{ policy: { noticeMinutes: (6 * 24 + 14) * 60 + 1 } }, '14:15-00:00'],
  [{ policy: { horizonDays: 5 } }, ''],
])('the free times around a meeting from ten to twelve, in a room with %j', (changes, free) => {
  const alder = givenAlder();
  alder.booking(book(may(7, 10), may(7, 12)));
  alder.configure(changes);

  expect(
    freeOn(alder, may(7))
      .map(({ start, end }) => `${clock(start)}-${clock(end)}`)
      .join(' '),
  ).toBe(free);
});

test('a quarter of an hour is shown as free just if it can be booked, also when the clocks go back', () => {
  const minutes = fc.integer({ min: 0, max: 70 });
  const meetings = fc.array(fc.tuple(fc.integer({ min: -300, max: 1600 }), fc.integer({ min: 1, max: 200 })));
  const hours = fc.constantFrom(daily('08:00', '18:10'), daily('20:00', '04:00'), 'always' as const);
  const midnight = Date.UTC(2031, 9, 26);
  const first = midnight - 120 * MINUTE;
  const quarters = Array.from({ length: 25 * 4 }, (_, index) => first + index * QUARTER_HOUR);

  const property = fc.property(
    minutes,
    minutes,
    hours,
    meetings,
    (setupMinutes, teardownMinutes, openingHours, all) => {
      const layouts = { theatre: { capacity: 20, setupMinutes } };
      const alder = givenAlder({ teardownMinutes, layouts, policy: { openingHours } }, { timeZone: 'Europe/Berlin' });
      for (const [from, length] of all)
        alder.ask(book(first + from * MINUTE, first + (from + length) * MINUTE, OVERRIDE));
      const [{ sheet }, free] = [alder, freeOn(alder, midnight, 'theatre')];

      expect(quarters.filter((at) => free.some(({ start, end }) => start <= at && at < end))).toEqual(
        quarters.filter(
          (start) => !sheet.check({ roomId: 'alder', layout: 'theatre', start, end: start + QUARTER_HOUR }).breach,
        ),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 20 });
});
