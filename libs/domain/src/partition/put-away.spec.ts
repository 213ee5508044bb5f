import { serialize } from 'node:v8';
import { expect, test, vi } from 'vitest';
import { CalendarPage } from '../booking/calendar-page.js';
import { givenAlder } from '../testing/alder.js';
import { may, MINUTE } from '../testing/chain.js';
import { bookingIn } from '../testing/requests.js';
import { AT_HAND, putAway } from './put-away.js';
import { toSnapshot } from './snapshot.js';

const COUNT = AT_HAND + 1000;
const slot = (nth: number) => ({
  start: may(2) + nth * 60 * MINUTE,
  end: may(2) + (nth * 60 + 15 * (1 + (nth % 4))) * MINUTE,
});

/** Twenty people book them, out of order. */
function givenManyBookings(more = {}) {
  const alder = givenAlder();
  const bookings = Array.from({ length: COUNT }, (_, nth) => {
    const request = { type: 'BookRoom', roomId: 'alder', ...slot((nth * 1129) % COUNT), ...more } as const;
    return bookingIn(alder.submit(alder.command(request, { actor: `user-${((nth * nth) % 199) % 20}` })));
  });
  return { alder, bookings };
}

test('a running partition lets go of all but its newest bookings, and packs each into a few bytes', () => {
  const { alder, bookings } = givenManyBookings();

  expect(bookings.filter((booking) => alder.read(booking) === booking).length).toBeLessThan(AT_HAND + 100);
  expect(bookings.map((booking) => alder.read(booking))).toEqual(bookings);
  const snapshot = toSnapshot(alder.state);
  expect(serialize([snapshot.bookings, snapshot.rooms]).length / COUNT).toBeLessThan(20);
});

test('holds are packed too, and still expire', () => {
  const holdUntil = may(2) - MINUTE;
  const { alder, bookings } = givenManyBookings({ holdUntil, standing: 'manager' });
  expect(bookings.filter((hold) => alder.read(hold) === hold).length).toBeLessThan(AT_HAND + 100);

  alder.tickAt(holdUntil);

  expect(new Set(alder.statuses(...bookings))).toEqual(new Set(['expired']));
});

test('a past that nobody reads is put away, and a manager can still change it', () => {
  const { alder, bookings } = givenManyBookings();
  const { id: bookingId, start, end } = bookings[1]!;
  alder.tickAt(slot(COUNT).end);
  for (const number of [10_000, 20_000]) putAway({ ...alder.state, number });
  using unpack = vi.spyOn(CalendarPage, 'unpack');

  const again = { type: 'BookRoom', roomId: 'alder', start, end, standing: 'manager' } as const;
  expect(alder.refusal(again)).toMatchObject({ reason: 'room-taken', winner: { bookingId } });
  expect(alder.result({ type: 'CancelBooking', roomId: 'alder', bookingId, standing: 'manager' })).toBe('accepted');
  expect(alder.refusal(again)).toBeUndefined();
  expect(unpack).toHaveBeenCalledOnce();
});
