import { describe, expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { may } from '../testing/chain.js';
import { book, change, step } from '../testing/requests.js';

const hall = {
  setupMinutes: 15,
  teardownMinutes: 10,
  layouts: {
    banquet: { capacity: 80, setupMinutes: 120, teardownMinutes: 60 },
    theatre: { capacity: 120, setupMinutes: 0 },
  },
};

describe('layouts', () => {
  test.each([
    [undefined, undefined, 25],
    ['banquet', undefined, 75],
    [undefined, 'banquet', 130],
    ['banquet', 'banquet', 180],
    ['theatre', 'theatre', 10],
  ] as const)('between %s and %s lie %i minutes, whichever is booked first', (before, after, minutes) => {
    const first = (more = 0) => book(may(7, 8), may(7, 10) + more, { layout: before });
    const second = (more = 0) => book(may(7, 10, minutes) - more, may(7, 18), { layout: after });

    for (const [one, other] of [
      [first, second],
      [second, first],
    ] as const) {
      const alder = givenAlder(hall);
      alder.ask(one());
      expect([alder.result(other(1)), alder.result(other())]).toEqual(['room-taken', 'accepted']);
    }
  });

  test.each([
    [{ attendees: 10 }, undefined],
    [{ attendees: 11 }, { reason: 'too-many-people', capacity: 10 }],
    [{ attendees: 120, layout: 'theatre' }, undefined],
    [
      { attendees: 81, layout: 'banquet' },
      { reason: 'too-many-people', capacity: 80 },
    ],
    [{ layout: 'classroom' }, { reason: 'layout-not-offered', offered: ['theatre', 'banquet'] }],
  ] as const)('a booking for %j', (fields, refusal) => {
    expect(givenAlder(hall).refusal(book(may(7), may(8), fields))).toEqual(refusal);
  });

  test('a change of layout needs its seats and its buffers', () => {
    const alder = givenAlder(hall);
    const talk = alder.booking(book(may(7, 12), may(7, 13), { layout: 'theatre', attendees: 50 }));
    alder.ask(book(may(7, 10), may(7, 11)));

    expect(alder.result(change(talk, { layout: null }))).toBe('too-many-people');
    expect(alder.result(change(talk, { layout: 'banquet' }))).toBe('room-taken');
    expect(alder.booking(change(talk, { layout: null, attendees: null }))).not.toHaveProperty('layout');
  });

  test('a booking outlives its layout, with the usual buffers', () => {
    const alder = givenAlder(hall);
    const dinner = alder.booking(book(may(7, 18), may(7, 20), { layout: 'banquet' }));
    alder.configure({ layouts: {} });

    expect(alder.result(change(dinner, { end: may(7, 21) }))).toBe('accepted');
    expect(alder.result(book(may(7, 21, 25), may(7, 22)))).toBe('accepted');
  });
});

test('buffers may lie outside the opening hours', () => {
  const alder = givenAlder({ ...hall, policy: { openingHours: [{ days: ['wed'], from: '08:00', to: '18:00' }] } });

  expect(alder.result(book(may(7, 8), may(7, 18)))).toBe('accepted');
});

describe('with buffers that were lengthened later', () => {
  function givenAHoldBetweenTwo() {
    const alder = givenAlder();
    alder.ask(book(may(7, 8), may(7, 10)));
    alder.ask(book(may(7, 12, 30), may(7, 14)));
    const hold = alder.booking(book(may(7, 10), may(7, 12), { holdUntil: may(5) }));
    alder.configure({ teardownMinutes: 60 });
    return { alder, hold };
  }

  test.each([
    ['keeps its place', { attendees: 5 }, 'accepted'],
    ['draws back from both neighbours', { start: may(7, 10, 15), end: may(7, 11, 45) }, 'accepted'],
    ['comes closer to one', { start: may(7, 10, 15), end: may(7, 12, 15) }, 'room-taken'],
    ['jumps to just before one', { start: may(7, 7), end: may(7, 7, 30) }, 'room-taken'],
    ['jumps clear of it', { start: may(7, 6), end: may(7, 7) }, 'accepted'],
  ])('a booking %s', (_, changes, result) => {
    const { alder, hold } = givenAHoldBetweenTwo();

    expect(alder.result(change(hold, changes))).toBe(result);
  });

  test('a hold can be confirmed, but a slot that is given up is gone', () => {
    const { alder, hold } = givenAHoldBetweenTwo();

    expect(alder.result(step('ConfirmHold', hold))).toBe('accepted');
    alder.ask(step('CancelBooking', hold));
    expect(alder.result(step('RestoreBooking', hold))).toBe('room-taken');
  });
});
