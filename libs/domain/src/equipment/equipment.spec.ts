import { expect, test } from 'vitest';
import { may } from '../testing/chain.js';
import { cancel, change, OVERRIDE } from '../testing/requests.js';
import { anEvent, beamers, givenAHotel, hour, take } from '../testing/simulation/hotel.js';

test('of three rooms that race for two projectors, two get one', () => {
  const results = givenAHotel().race(['c', 'd', 'e'].map((id) => take(id, beamers(1))));

  expect(results.toSorted()).toEqual(['accepted', 'accepted', 'equipment-short']);
});

test('nobody can override a shortage, and a cancellation ends it', () => {
  const hotel = givenAHotel();
  const hall = hotel.booking(take('ab', beamers(1)));
  const both = take('e', { ...beamers(2), ...OVERRIDE });

  expect(hotel.refusal(both)).toEqual({ reason: 'equipment-short', id: 'beamer', free: 1 });
  hotel.settle(cancel(hall));
  expect(hotel.result(both)).toBe('accepted');
});

test('what counts is the most that is out at one moment', () => {
  const hotel = givenAHotel();
  hotel.booking(take('c', beamers(1)));
  hotel.booking(take('d', { ...hour(11), ...beamers(1) }));

  expect(hotel.result(take('e', { end: may(5, 12), ...beamers(1) }))).toBe('accepted');
});

test("an event's parts share the stock, also when they shift", () => {
  const hotel = givenAHotel();
  const part = (roomId: string, from: number) => ({ roomId, ...hour(from), ...beamers(2) });

  expect(hotel.result(anEvent([part('d', 10), part('e', 10)]))).toBe('parts-blocked');
  expect(hotel.result(change(hotel.event(anEvent([part('d', 10), part('e', 11)])), { shiftMinutes: 60 }))).toBe(
    'accepted',
  );
});

test('when the stock is cut a booking keeps what it has, but not for longer', () => {
  const hotel = givenAHotel();
  const booking = hotel.booking(take('d', beamers(2)));
  hotel.settle({ type: 'ChangeHotel', hotelId: 'berlin', changes: { equipment: [] } });

  expect(hotel.result(change(booking, { toRoomId: 'e' }))).toBe('accepted');
  expect(hotel.result(change(booking, { end: may(5, 12) }))).toBe('equipment-short');
});
