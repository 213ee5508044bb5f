import { describe, expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { DAY, may } from '../testing/chain.js';
import { book, cancel, change, everyDays, MANAGER, OVERRIDE, step } from '../testing/requests.js';

const weekly = (fields = {}) => book(may(5, 10), may(5, 11), { repeat: everyDays(7, may(5, 10), 4), ...fields });

describe('booking a series', () => {
  test('makes a booking of each date', () => {
    const series = givenAlder().series(weekly());

    expect(series.times()).toEqual(['5 10:00-11:00', '12 10:00-11:00', '19 10:00-11:00', '26 10:00-11:00']);
    expect(series.nth(4)).toMatchObject({ id: `${series.id}-4`, seriesId: series.id, start: may(26, 10) });
  });

  test('is whole or not at all, unless it may skip', () => {
    const alder = givenAlder({ policy: { horizonDays: 20 } });
    alder.ask(book(may(12), may(13)));
    const dates = [
      { start: may(12, 10), breach: { reason: 'room-taken' } },
      { start: may(26, 10), breach: { reason: 'too-far-ahead' } },
    ];

    expect(alder.refusal(weekly())).toMatchObject({ reason: 'series-blocked', count: 2, dates });
    expect(alder.state.bookings.all().size).toBe(1);
    const series = alder.series(weekly({ skipBlocked: true }));
    expect(series.plan()).toMatchObject({ planned: [may(5, 10), may(19, 10)], skipped: [may(12, 10), may(26, 10)] });
    expect(alder.refusal(weekly({ skipBlocked: true }))).toMatchObject({ reason: 'series-blocked', count: 4 });
  });

  test.each([
    ['runs into itself', may(12, 11), 'series-overlaps-itself'],
    ['runs into its own buffer', may(12, 10), 'series-blocked'],
    ['has no length', may(5, 10), 'empty-period'],
    ['runs backwards', 0, 'empty-period'],
  ])('is refused if it %s', (_, end, result) => {
    expect(givenAlder({ setupMinutes: 5 }).result(weekly({ end }))).toBe(result);
  });

  test("without an end stops at the room's horizon, and says so", () => {
    const endless = weekly({ repeat: { ...everyDays(7, may(5, 10), 4), horizon: may(30) } });

    expect(givenAlder().series(endless).plan().horizon).toBe(may(30));
    expect(
      givenAlder({ policy: { horizonDays: 14 } })
        .series(endless)
        .plan(),
    ).toMatchObject({
      horizon: may(16),
      planned: [may(5, 10), may(12, 10)],
      skipped: [],
    });
    expect(givenAlder({ policy: { horizonDays: 1 } }).result(endless)).toBe('series-blocked');
  });
});

describe('when the clocks change', () => {
  function inBerlin(first: string, offset: number, hours: number, fields = {}) {
    const wall = Date.parse(`${first}Z`);
    const start = wall - offset * 3_600_000;
    return book(start, start + hours * 3_600_000, { repeat: everyDays(1, wall, 3), ...fields });
  }
  const berlin = () => givenAlder({}, { timeZone: 'Europe/Berlin' });

  test('a night keeps its start and its end by the clocks', () => {
    const series = berlin().series(inBerlin('2031-10-24T22:00', 2, 8));

    expect(series.times()).toEqual(['24 20:00-04:00', '25 20:00-05:00', '26 21:00-05:00']);
  });

  test('of a time that happens twice, the first is taken', () => {
    const series = berlin().series(inBerlin('2031-10-25T02:15', 2, 0.5));

    expect(series.times()).toEqual(['25 00:15-00:45', '26 00:15-00:45', '27 01:15-01:45']);
  });

  test('a time that is skipped is a date in the way', () => {
    const night = inBerlin('2032-03-27T02:30', 1, 1);

    expect(berlin().refusal(night)).toMatchObject({ count: 1, dates: [{ breach: { reason: 'time-does-not-exist' } }] });
    expect(
      berlin()
        .series({ ...night, skipBlocked: true })
        .times(),
    ).toEqual(['27 01:30-02:30', '29 00:30-01:30']);
  });

  test('a move goes by the clocks too', () => {
    const alder = berlin();
    const series = alder.series(inBerlin('2031-10-24T10:00', 2, 1));
    const { start, end } = series.nth(1);

    alder.ask(change(series.nth(1), { scope: 'all', start: start + DAY, end: end + DAY }));

    expect(series.times()).toEqual(['25 08:00-09:00', '26 09:00-10:00', '27 09:00-10:00']);
  });
});

describe('a step', () => {
  const [C, X] = ['confirmed', 'cancelled'];

  test.each([
    [undefined, [C, C, X, C]],
    ['this', [C, C, X, C]],
    ['following', [C, C, X, X]],
    ['all', [C, X, X, X]],
  ] as const)('with the scope %s spares what has begun', (scope, statuses) => {
    const alder = givenAlder();
    const series = alder.series(weekly());
    alder.now = may(5, 10);

    alder.ask(cancel(series.nth(3), { scope }));

    expect(series.statuses()).toEqual(statuses);
  });

  test("under the series' id is for all, by the series' version, and harmless when repeated", () => {
    const alder = givenAlder();
    const series = alder.series(weekly());

    alder.ask(cancel(series, { ifVersion: 1 }));

    expect(series.statuses()).toEqual([X, X, X, X]);
    expect(alder.refusal(cancel(series, { ifVersion: 1 }))).toEqual({ reason: 'stale-version', version: 2 });
    expect(alder.ask(cancel(series)).outcome).toEqual({ status: 'accepted', events: [] });
    alder.now = may(27);
    expect(alder.result(cancel(series))).toBe('in-the-past');
  });

  test.each([
    [{}, [C, C, C, C]],
    [{ skipBlocked: true }, [C, X, X, X]],
    [OVERRIDE, [X, X, X, X]],
  ])('with %j, when one date is too near to cancel', (fields, statuses) => {
    const alder = givenAlder({ policy: { cancellationMinutes: 7 * 24 * 60 } });
    const series = alder.series(weekly());

    alder.ask(cancel(series, fields));

    expect(series.statuses()).toEqual(statuses);
  });

  test('approves, declines and confirms the occurrences that it fits', () => {
    const alder = givenAlder({ policy: { approval: true } });
    const series = alder.series(weekly({ holdUntil: may(3) }));

    alder.ask(step('DeclineRequest', series.nth(4), { ...MANAGER, scope: 'following' }));
    alder.ask(step('ApproveRequest', series, MANAGER));
    alder.ask(step('ConfirmHold', series.nth(2), { scope: 'following' }));
    alder.tickAt(may(3));

    expect(series.statuses()).toEqual(['expired', C, C, 'declined']);
    expect(alder.result(step('ApproveRequest', series, MANAGER))).toBe('wrong-status');
  });

  test('restores what was cancelled together, as far as it is free', () => {
    const alder = givenAlder();
    const series = alder.series(weekly());
    alder.ask(cancel(series.nth(2)));
    alder.ask(cancel(series));
    alder.ask(book(may(26), may(27)));

    expect(alder.result(step('RestoreBooking', series))).toBe('series-blocked');
    alder.ask(step('RestoreBooking', series, { skipBlocked: true }));
    expect(series.statuses()).toEqual([C, X, C, X]);
    alder.ask(step('RestoreBooking', series.nth(2), { scope: 'all' }));
    expect(series.statuses()).toEqual([C, C, C, X]);
  });

  test('restores nothing in the place of a cancellation that is past', () => {
    const alder = givenAlder();
    const series = alder.series(weekly());
    alder.ask(cancel(series.nth(2), { scope: 'following' }));
    alder.ask(cancel(series.nth(1)));
    alder.now = may(6);

    expect(alder.result(step('RestoreBooking', series.nth(1), { scope: 'all' }))).toBe('in-the-past');
    alder.ask(step('RestoreBooking', series));
    expect(series.statuses()).toEqual([X, C, C, C]);
  });
});
