import { describe, expect, test } from 'vitest';
import { slotOf } from '../booking/calendar.js';
import { givenAlder } from '../testing/alder.js';
import { may } from '../testing/chain.js';
import { book, cancel, change, everyDays } from '../testing/requests.js';

function givenFourMondays(fields = {}) {
  const alder = givenAlder({ layouts: { theatre: { capacity: 50 } } });
  const series = alder.series(book(may(5, 10), may(5, 11), { repeat: everyDays(7, may(5, 10), 4), ...fields }));
  return { alder, series };
}

const hour = (day: number, from: number) => ({ start: may(day, from), end: may(day, from + 1) });

describe('a new time', () => {
  test.each([
    ['this', ['5 10:00-11:00', '12 10:00-11:00', '19 10:30-12:00', '26 10:00-11:00']],
    ['following', ['5 10:00-11:00', '12 10:00-11:00', '19 10:30-12:00', '26 10:30-12:00']],
    ['all', ['5 10:00-11:00', '12 10:30-12:00', '19 10:30-12:00', '26 10:30-12:00']],
  ] as const)('for %s spares what has begun', (scope, times) => {
    const { alder, series } = givenFourMondays();
    alder.now = may(5, 10);

    alder.ask(change(series.nth(3), { scope, start: may(19, 10, 30), end: may(19, 12) }));

    expect(series.times()).toEqual(times);
  });

  test("under the series' id is that of the occurrence on its day", () => {
    const { alder, series } = givenFourMondays();

    alder.ask(change(series, hour(19, 14)));

    expect(series.times()).toEqual(['5 14:00-15:00', '12 14:00-15:00', '19 14:00-15:00', '26 14:00-15:00']);
  });

  test.each([
    [12, [12, 19, 26, 2]],
    [3, [3, 10, 17, 24]],
  ])("may be on other days, even each other's: the %ith", (day, days) => {
    const { alder, series } = givenFourMondays();

    alder.ask(change(series.nth(1), { ...hour(day, 10), scope: 'all', repeat: { rrule: 'FREQ=WEEKLY;COUNT=4' } }));

    expect(series.times()).toEqual(days.map((each) => `${each} 10:00-11:00`));
    expect(series.plan().rrule).toBe('FREQ=WEEKLY;COUNT=4');
    expect(alder.room.diary.calendar.endingAfter(0).map(slotOf)).toEqual(series.all().map(slotOf));
  });

  test('that clashes moves none, or leaves that date where it is', () => {
    const { alder, series } = givenFourMondays();
    const before = series.all();
    alder.ask(book(may(12, 14), may(12, 15)));

    expect(alder.refusal(change(series, hour(5, 14)))).toMatchObject({
      reason: 'series-blocked',
      dates: [hour(12, 14)],
    });
    expect(series.all()).toEqual(before);
    alder.ask(change(series, { ...hour(5, 14), skipBlocked: true }));
    expect(series.times()).toEqual(['5 14:00-15:00', '12 10:00-11:00', '19 14:00-15:00', '26 14:00-15:00']);
  });

  test.each([
    [{ end: may(13) }, 'series-overlaps-itself'],
    [{ end: may(4) }, 'empty-period'],
    [{ start: may(0, 10), end: may(0, 11), standing: 'manager' as const }, 'series-blocked'],
  ])('of %j is refused', (fields, result) => {
    const { alder, series } = givenFourMondays();

    expect(alder.result(change(series.nth(1), { ...fields, scope: 'all' }))).toBe(result);
  });
});

describe('exceptions', () => {
  test('are kept field by field', () => {
    const { alder, series } = givenFourMondays();
    const own = alder.booking(change(series.nth(2), { replaces: ['title'], attendees: 3 })).values.title;
    alder.ask(change(series.nth(3), hour(20, 8)));
    const cancelled = alder.booking(cancel(series.nth(4)));

    const { value } = alder.ask(
      change(series, { ...hour(5, 14), replaces: ['title', 'note'], attendees: 8, private: true }),
    );

    expect(series.all()).toMatchObject([
      { ...hour(5, 14), values: { title: value, note: value }, attendees: 8, private: true },
      { ...hour(12, 14), values: { title: own, note: value }, attendees: 3, private: true },
      { ...hour(20, 8), values: { title: value, note: value }, attendees: 8, private: true },
      cancelled,
    ]);
  });

  test('end for the occurrence that a write to all names', () => {
    const { alder, series } = givenFourMondays();
    alder.ask(change(series.nth(2), { ...hour(12, 8), attendees: 3, layout: 'theatre' }));

    alder.ask(change(series.nth(2), { ...hour(12, 14), attendees: 8, scope: 'all' }));

    expect(series.all()).toMatchObject([5, 12, 19, 26].map((day) => ({ ...hour(day, 14), attendees: 8 })));
    expect(series.nth(2).own).toEqual(['layout']);
  });

  test('a new end for all, given on one that was moved, leaves its start', () => {
    const { alder, series } = givenFourMondays();
    alder.ask(change(series.nth(2), hour(12, 14)));

    alder.ask(change(series.nth(2), { end: may(12, 16), scope: 'all' }));

    expect(series.times()).toEqual(['5 10:00-12:00', '12 14:00-16:00', '19 10:00-12:00', '26 10:00-12:00']);
    expect(series.nth(2).own).toEqual(['time']);
  });

  test('a new decision date is for those that are still held', () => {
    const { alder, series } = givenFourMondays({ holdUntil: may(2) });
    alder.ask({ type: 'ConfirmHold', roomId: 'alder', bookingId: series.nth(1).id });

    alder.ask(change(series, { holdUntil: may(4) }));

    expect(series.all().map(({ holdUntil }) => holdUntil)).toEqual([undefined, may(4), may(4), may(4)]);
  });
});

test('a series that is cancelled or over cannot be changed', () => {
  const { alder, series } = givenFourMondays();
  const other = alder.series(book(may(6), may(7), { repeat: everyDays(1, may(6), 2) }));
  alder.ask(cancel(other));
  expect(alder.result(change(other, { private: true }))).toBe('booking-cancelled');

  alder.now = may(27);
  expect(alder.result(change(series, { private: true }))).toBe('in-the-past');
});
