import { describe, expect, test } from 'vitest';
import { aChain, DAY, may } from '../testing/chain.js';
import { book, bookingIn, cancel, change, refused, resultOf } from '../testing/requests.js';

function givenAMorningBooking(now = may(1)) {
  const chain = aChain();
  const morning = bookingIn(chain.ask(book(may(7, 9), may(7, 13))));
  chain.now = now;
  return { chain, morning };
}

describe('booking', () => {
  test('records who booked, and where the personal data is', () => {
    const decision = aChain().ask(book(may(7, 9), may(7, 13), { private: true }));

    expect(decision.value).toBe(`1-1-${decision.offset}`);
    expect(bookingIn(decision)).toMatchObject({
      hotelId: 'berlin',
      status: 'confirmed',
      version: 1,
      private: true,
      bookedBy: 'ann',
      values: { title: decision.value, customer: decision.value },
    });
  });

  test('a clash names the winner and stores no value', () => {
    const { chain, morning } = givenAMorningBooking();

    const { outcome, value } = chain.ask(book(may(7, 12, 45), may(7, 13, 15)));

    const winner = { bookingId: morning.id, start: morning.start, end: morning.end };
    expect(outcome).toEqual(refused({ reason: 'room-taken', winner }));
    expect(value).toBeUndefined();
  });

  test.each([
    ['inside another', book(may(7, 10), may(7, 11)), 'room-taken'],
    ['around another', book(may(6), may(8)), 'room-taken'],
    ['a millisecond into another', book(may(7, 8), may(7, 9) + 1), 'room-taken'],
    ['touching its start', book(may(7, 8), may(7, 9)), 'accepted'],
    ['touching its end', book(may(7, 13), may(7, 15)), 'accepted'],
    ['next door', book(may(7, 9), may(7, 13), { roomId: 'cedar' }), 'accepted'],
    ['of an unknown room', book(may(8), may(9), { roomId: 'elm' }), 'not-found'],
    ['of no length', book(may(8), may(8)), 'empty-period'],
    ['that runs backwards', book(may(9), may(8)), 'empty-period'],
    ['of a leap year', book(may(8), may(8) + 366 * DAY), 'accepted'],
    ['of more than a year', book(may(8), may(8) + 366 * DAY + 1), 'too-long'],
    ['that began a quarter of an hour ago', book(may(2, 9, 45), may(2, 11)), 'accepted'],
    ['that began before that', book(may(2, 9, 44), may(2, 11)), 'in-the-past'],
    ['that has just ended', book(may(2, 9, 55), may(2, 10)), 'in-the-past'],
    ['of yesterday, by a manager', book(may(1, 9), may(1, 10), { mayBackdate: true }), 'accepted'],
    ['that clashes, by a manager', book(may(1), may(8), { mayBackdate: true }), 'room-taken'],
  ])('a booking %s', (_, request, result) => {
    const { chain } = givenAMorningBooking(may(2, 10));

    expect(resultOf(chain.ask(request))).toBe(result);
  });
});

describe('changing', () => {
  test('a move ignores its own slot, and frees it', () => {
    const { chain, morning } = givenAMorningBooking();

    const moved = chain.ask(change(morning, { start: may(7, 11), end: may(7, 15) }));

    expect(bookingIn(moved)).toEqual({ ...morning, start: may(7, 11), end: may(7, 15), version: 2 });
    expect(resultOf(chain.ask(book(may(7, 9), may(7, 11))))).toBe('accepted');
    expect(resultOf(chain.ask(book(may(7, 14), may(7, 15))))).toBe('room-taken');
  });

  test('a move that fails keeps the old slot', () => {
    const { chain, morning } = givenAMorningBooking();
    chain.ask(book(may(7, 8), may(7, 9)));

    expect(resultOf(chain.ask(change(morning, { start: may(7, 8, 30) })))).toBe('room-taken');
    expect(chain.stateOf('alder').bookings.get(morning.id)).toEqual(morning);
    expect(resultOf(chain.ask(book(may(7, 9), may(7, 10))))).toBe('room-taken');
  });

  test('a new title leaves the customer in the old value', () => {
    const { chain, morning } = givenAMorningBooking();

    const renamed = chain.ask(change(morning, { replaces: ['title'] }));

    expect(renamed.value).not.toBe(morning.values.title);
    expect(bookingIn(renamed).values).toEqual({ title: renamed.value, customer: morning.values.customer });
  });

  test('the second of two editors loses', () => {
    const { chain, morning } = givenAMorningBooking();
    chain.ask(change(morning, { private: true, ifVersion: 1 }));

    const stale = refused({ reason: 'stale-version', version: 2 });
    expect(chain.ask(change(morning, { end: may(7, 14), ifVersion: 1 })).outcome).toEqual(stale);
    expect(chain.ask(cancel(morning, { ifVersion: 1 })).outcome).toEqual(stale);
  });

  test('a booking cannot be reached through another room', () => {
    const { chain, morning } = givenAMorningBooking();

    expect(resultOf(chain.ask(cancel({ ...morning, roomId: 'cedar' })))).toBe('not-found');
  });

  test.each([
    ['extended while it runs', may(7, 12), { end: may(7, 14) }, 'accepted'],
    ['ended now', may(7, 12), { end: may(7, 12) }, 'accepted'],
    ['ended an hour ago', may(7, 12), { end: may(7, 11) }, 'in-the-past'],
    ['started earlier while it runs', may(7, 12), { start: may(7, 8) }, 'in-the-past'],
    ['moved once it is over', may(7, 13), { start: may(8), end: may(9) }, 'in-the-past'],
    ['corrected by a manager', may(9), { end: may(7, 12), mayBackdate: true }, 'accepted'],
    ['started after its end', may(1), { start: may(7, 14) }, 'empty-period'],
  ])('a meeting %s', (_, now, fields, result) => {
    const { chain, morning } = givenAMorningBooking(now);

    expect(resultOf(chain.ask(change(morning, fields)))).toBe(result);
  });
});

describe('cancelling', () => {
  test('frees the slot, and a repeat does not free it from its next holder', () => {
    const { chain, morning } = givenAMorningBooking();

    expect(bookingIn(chain.ask(cancel(morning)))).toEqual({ ...morning, status: 'cancelled', version: 2 });
    expect(resultOf(chain.ask(book(morning.start, morning.end)))).toBe('accepted');
    expect(chain.ask(cancel(morning)).outcome).toEqual({ status: 'accepted', events: [] });
    expect(resultOf(chain.ask(book(morning.start, morning.end)))).toBe('room-taken');
  });

  test('is final', () => {
    const { chain, morning } = givenAMorningBooking();
    chain.ask(cancel(morning));

    expect(resultOf(chain.ask(change(morning, { end: may(7, 14) })))).toBe('booking-cancelled');
  });

  test('what is over takes a manager', () => {
    const { chain, morning } = givenAMorningBooking(may(8));

    expect(resultOf(chain.ask(cancel(morning)))).toBe('in-the-past');
    expect(resultOf(chain.ask(cancel(morning, { mayBackdate: true })))).toBe('accepted');
  });
});
