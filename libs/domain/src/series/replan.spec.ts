import { describe, expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { may } from '../testing/chain.js';
import { book, cancel, change, everyDays, step } from '../testing/requests.js';

const days = (count: number, first = may(5, 10)) => everyDays(1, first, count);
const endless = (count: number, first?: number) => ({ ...days(count, first), horizon: may(5 + count) });
const atTen = (...dates: number[]) => dates.map((date) => `${date} 10:00-11:00`);

function givenFourDays(repeat = days(4)) {
  const alder = givenAlder({ policy: { checkInMinutes: 15 } });
  return { alder, series: alder.series(book(may(5, 10), may(5, 11), { repeat, attendees: 4 })) };
}

describe('a new rule', () => {
  test('keeps the occurrences that it still gives, cancels the others, and books the new dates', () => {
    const { alder, series } = givenFourDays();
    const [first, , third] = series.all();

    alder.ask(change(series, { repeat: everyDays(2, may(5, 10), 3) }));

    expect(series.times()).toEqual(atTen(5, 7, 9));
    expect([series.nth(1), series.nth(3)]).toEqual([first, third]);
    expect(series.nth(5)).toEqual({ ...first, id: `${series.id}-5`, start: may(9, 10), end: may(9, 11) });
  });

  test('that is longer again books afresh what a shorter one dropped', () => {
    const { alder, series } = givenFourDays();

    alder.ask(change(series, { repeat: days(2) }));
    expect(series.times()).toEqual(atTen(5, 6));
    alder.ask(change(series, { repeat: days(3) }));

    expect(series.times()).toEqual(atTen(5, 6, 7));
    expect(series.nth(3).status).toBe('cancelled');
  });

  test('finds a dropped occurrence that has been restored', () => {
    const { alder, series } = givenFourDays();
    alder.ask(change(series, { repeat: days(3) }));
    alder.ask(step('RestoreBooking', series));

    alder.ask(change(series, { repeat: days(5) }));

    expect(series.times()).toEqual(atTen(5, 6, 7, 8, 9));
  });

  test('books no date again that is over, cancelled, moved or skipped', () => {
    const alder = givenAlder();
    const rival = alder.booking(book(may(8), may(9)));
    const series = alder.series(book(may(5, 10), may(5, 11), { repeat: days(4), skipBlocked: true }));
    for (const request of [
      cancel(rival),
      cancel(series.nth(2)),
      change(series.nth(3), { start: may(20), end: may(20, 1) }),
    ]) {
      alder.ask(request);
    }
    alder.now = may(5, 12);

    alder.ask(change(series, { start: may(5, 14), end: may(5, 15), repeat: days(5, may(5, 14)) }));

    expect(series.times()).toEqual(['5 10:00-11:00', '9 14:00-15:00', '20 00:00-01:00']);
  });

  test('for this and following leaves the earlier ones', () => {
    const { alder, series } = givenFourDays();

    alder.ask(change(series.nth(3), { scope: 'following', repeat: everyDays(7, may(7, 10), 2) }));

    expect(series.times()).toEqual(atTen(5, 6, 7, 14));
  });

  test('may name times of its own', () => {
    const { alder, series } = givenFourDays(days(1));

    alder.ask(
      change(series, { repeat: { rrule: 'FREQ=DAILY;BYHOUR=10,15;COUNT=2', starts: [may(5, 10), may(5, 15)] } }),
    );

    expect(series.times()).toEqual(['5 10:00-11:00', '5 15:00-16:00']);
  });

  test('is for a series, and for no more than 1,000 dates to come', () => {
    const { alder, series } = givenFourDays();
    alder.ask(change(series.nth(2), { end: may(6, 12) }));

    expect(alder.result(change(alder.booking(book(may(2), may(3))), { repeat: days(2) }))).toBe('not-a-series');
    expect(alder.result(change(series, { repeat: everyDays(2, may(5, 10), 1000) }))).toBe('too-many-occurrences');
  });
});

describe('renewing a series without an end', () => {
  test('books up to the new horizon, also once every date is over', () => {
    const { alder, series } = givenFourDays(endless(4));
    alder.now = may(9, 12);

    alder.ask(change(series, { repeat: endless(7) }));

    expect(series.times()).toEqual(atTen(5, 6, 7, 8, 10, 11));
    expect(series.plan().horizon).toBe(may(12));
  });

  test.each([
    ['was extended', 'ExtendBooking', { minutes: 30 }],
    ['ended early', 'EndEarly', {}],
    ['was a no-show', 'ReleaseNoShow', {}],
    ['had more people', 'ChangeBooking', { attendees: 9 }],
  ] as const)('takes after no occurrence that %s', (_, type, fields) => {
    const { alder, series } = givenFourDays(endless(4));
    for (const number of [1, 4]) {
      alder.now = may(4 + number, 10, 20);
      expect(alder.result(step(type, series.nth(number), fields))).toBe('accepted');
    }

    alder.ask(change(series, { repeat: endless(5) }));

    expect(series.nth(5)).toMatchObject({ start: may(9, 10), end: may(9, 11), attendees: 4, status: 'confirmed' });
  });

  test('keeps the time that its later part was given', () => {
    const { alder, series } = givenFourDays(endless(4));
    alder.ask(change(series.nth(3), { scope: 'following', start: may(7, 14), end: may(7, 16) }));
    alder.ask(cancel(series.nth(4)));

    alder.ask(change(series, { repeat: endless(5) }));

    expect(series.times()).toEqual([...atTen(5, 6), '7 14:00-16:00', '9 14:00-16:00']);
  });
});

test('restoring a series brings back what was cancelled, and nothing that a new rule dropped', () => {
  const alder = givenAlder();
  const series = alder.series(book(may(5, 10), may(5, 11), { repeat: everyDays(7, may(5, 10), 4) }));
  alder.ask(cancel(series.nth(2)));
  alder.ask(change(series, { repeat: everyDays(7, may(5, 10), 3) }));

  alder.ask(step('RestoreBooking', series));

  expect(series.statuses()).toEqual(['confirmed', 'confirmed', 'confirmed', 'cancelled']);
});
