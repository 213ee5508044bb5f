import { type Filter, filter } from '@roomlog/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canMatch, compile, matches, readsTexts, sightNeeded } from './index.js';
import { naivelyMatches } from './testing/naive.js';
import { aHappening, filtersOn, happenings, HOUR, search, someFields } from './testing/small-world.js';

const during = (start: string, end: string): Filter => ({ time: { overlaps: { start, end } } });

test('compiled conditions match what their filters say', () => {
  const sample = fc.sample(happenings, search(1, 60));
  const outcomes = { matched: 0, missed: 0, impossible: 0 };
  fc.assert(
    fc.property(someFields.chain(filtersOn), (filters) => {
      const conditions = compile(...filters);
      const expected = sample.map((happening) => naivelyMatches(filters, happening));
      expect(sample.map((happening) => matches(conditions, happening))).toEqual(expected);
      for (const matched of expected)
        outcomes[canMatch(conditions) ? (matched ? 'matched' : 'missed') : 'impossible']++;
    }),
    search(2, 1500),
  );
  expect(Math.min(...Object.values(outcomes))).toBeGreaterThan(10_000);
});

test.each<[Filter, boolean]>([
  [{}, true],
  [{ title: { prefix: 'ｇｒoß' } }, true],
  [{ title: 'grosse runde' }, true],
  [{ bookingId: 'A1' }, true],
  [{ bookingId: { ne: 'A1' } }, false],
  [{ layout: { ne: 'theatre' }, attendees: { ne: 3 } }, true],
  [{ attendees: { gte: 0 } }, false],
  [{ paid: false, importance: 'normal' }, true],
  [{ start: { gte: '2041-05-06T09:00' } }, true],
  [{ start: { gte: '2041-05-06T09:00:00Z' } }, false],
  [{ start: { gte: '2041-05-06T08:00+01:00', lte: '2041-05-06T07:00Z' } }, true],
  [{ start: { gt: '2041-05-06' }, end: { lt: '2041-05-07' } }, true],
  [during('2041-05-06T10:00', '2041-05-07'), false],
  [during('2041-05-06', '2041-05-06T09:00'), false],
  [during('2041-05-06T09:59', '2041-05-06T10:00'), true],
])('%j, for a date of a series from nine to ten: %s', (given, expected) => {
  const happening = aHappening({ title: 'Große Runde', booking: { id: 'A1-3' } });

  expect(matches(compile(filter.parse(given)), happening)).toBe(expected);
});

test('a length counts in whole minutes', () => {
  const endedEarly = aHappening({ booking: { start: 0, end: HOUR / 2 + 1234 } });

  expect(matches(compile({ minutes: 30 }), endedEarly)).toBe(true);
});

test.each<Filter[]>([
  [during('2041-05-07', '2041-05-06')],
  [during('2041-05-06', '2041-05-06')],
  [during('2041-05-09', '2041-05-06T00:00:00Z')],
  [{ start: { gte: '2041-05-07' }, end: { lte: '2041-05-06' } }],
  [{ capacity: { gt: 50, lt: 10 } }],
  [{ capacity: { gt: 4, lt: 7, ne: [5, 6] } }],
  [{ capacity: { lt: 0 } }],
  [{ hotelId: 'a' }, { hotelId: 'b' }],
  [{ bookingId: 'A1' }, { bookingId: 'B1-2' }],
  [{ roomId: { eq: 'a', ne: 'a' } }],
  [{ title: { prefix: 'a' } }, { title: { prefix: 'b' } }],
  [{ importance: { ne: ['low', 'normal', 'high', 'top'] } }],
  [{ paid: true }, { paid: false }],
])('sees the contradiction that begins %j', (...filters) => {
  expect(canMatch(compile(...filters))).toBe(false);
});

test('a booking can be in two rooms, and have left another period', () => {
  expect(canMatch(compile({ roomId: 'a' }, { roomId: 'b' }))).toBe(true);
  expect(canMatch(compile(during('2041-05-01', '2041-05-02'), during('2041-06-01', '2041-06-02')))).toBe(true);
});

test.each<[Filter | undefined, string, boolean]>([
  [undefined, 'slot', false],
  [{ hotelId: 'a', attendees: 3 }, 'meeting', false],
  [{ title: { ne: 'a' } }, 'meeting', true],
  [{ customer: 'a', layout: 'theatre' }, 'all', true],
  [{ importance: { in: ['low', 'normal', 'high', 'top'] } }, 'all', false],
])('%j needs the sight %s; texts: %s', (given, sight, texts) => {
  const conditions = compile({ private: false }, given);

  expect([sightNeeded(conditions), readsTexts(conditions)]).toEqual([sight, texts]);
});
