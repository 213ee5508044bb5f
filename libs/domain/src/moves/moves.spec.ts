import type { Booking, RequestOf } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { aHotel, aRoom, may } from '../testing/chain.js';
import { cancel, change, everyDays, MANAGER } from '../testing/requests.js';
import { beamers, givenAHotel, hour, take } from '../testing/simulation/hotel.js';

describe('a move', () => {
  test('keeps the id and the home, however often it is made, and frees each room behind it', () => {
    const hotel = givenAHotel();
    const booking = hotel.booking(take('d'));

    for (const toRoomId of ['e', 'ab', 'c']) hotel.settle(change(booking, { toRoomId }));

    expect(hotel.read(booking)).toEqual({ ...booking, roomId: 'c', home: 'd', version: 4 });
    expect(hotel.race(['d', 'e', 'ab', 'c'].map((id) => take(id)))).toEqual([
      'accepted',
      'accepted',
      'accepted',
      'room-taken',
    ]);
  });

  test('from a section into its hall is not in its own way', () => {
    const hotel = givenAHotel();

    expect(hotel.result(change(hotel.booking(take('a')), { toRoomId: 'ab' }))).toBe('accepted');
  });

  test.each([
    ['e', 'room-taken'],
    ['gate', 'needs-approval'],
    ['far', 'other-hotel'],
    ['nowhere', 'not-found'],
  ])('to %s is refused as %s, and the booking stays', (toRoomId, result) => {
    const hotel = givenAHotel();
    hotel.settle({ type: 'CreateHotel', hotel: aHotel('rome') });
    hotel.settle({ type: 'CreateRoom', room: { ...aRoom('far'), hotelId: 'rome' } });
    const [booking] = [hotel.booking(take('d')), hotel.booking(take('e'))];

    expect(hotel.result(change(booking, { toRoomId }))).toBe(result);
    expect(hotel.read(booking)).toEqual(booking);
  });

  test("answers to the old room's cancellation deadline", () => {
    const hotel = givenAHotel();
    hotel.settle({ type: 'ChangeRoom', roomId: 'd', changes: { policy: { cancellationMinutes: 10_000 } } });

    expect(hotel.result(change(hotel.booking(take('d')), { toRoomId: 'e' }))).toBe('too-late-to-cancel');
  });

  test('takes one occurrence alone, which then keeps its room when the series moves', () => {
    const hotel = givenAHotel();
    const { seriesId: id = '' } = hotel.booking(take('d', { repeat: everyDays(1, may(5, 10), 3) }));

    hotel.settle(change({ id: `${id}-2`, roomId: 'd' }, { toRoomId: 'c' }));
    hotel.settle(change({ id, roomId: 'd' }, { toRoomId: 'e' }));

    expect(hotel.auditor.hotel.live.map(({ roomId }) => roomId)).toEqual(['e', 'c', 'e']);
  });
});

const seen = ({ id, roomId, version }: Booking) => ({ bookingId: id, roomId, ifVersion: version });

describe('a swap', () => {
  const swap = (one: Booking, other: Booking) =>
    ({ type: 'SwapRooms', roomId: one.roomId, bookingId: one.id, other: seen(other) }) as const;

  test("gives each the other's room at its own time, or changes neither", () => {
    const hotel = givenAHotel();
    const [one, other] = [hotel.booking(take('d')), hotel.booking(take('e', { end: may(5, 12) }))];
    const third = hotel.booking(take('d', hour(11)));

    expect(hotel.refusal(swap(one, other))).toMatchObject({
      reason: 'parts-blocked',
      dates: [{ bookingId: other.id }],
    });
    hotel.settle(cancel(third));
    hotel.settle(swap(one, other));

    expect(hotel.auditor.hotel.live).toMatchObject([
      { roomId: 'e', end: may(5, 11), version: 2 },
      { roomId: 'd', end: may(5, 12), version: 2 },
    ]);
  });
});

describe('a relocation', () => {
  const displace = (booking: Booking, fields: Partial<RequestOf<'BookRoom'>> = {}) =>
    take('d', { ...MANAGER, importance: 'high', displaces: [{ ...seen(booking), toRoomId: 'e' }], ...fields });

  test('moves what is in the way and books the room, and the home finds what was moved', () => {
    const hotel = givenAHotel();
    const booking = hotel.booking(take('d'));
    const relocations = [{ ...seen(booking), ifVersion: 2, toRoomId: 'c' }];

    expect(hotel.settle(displace(booking))).toMatchObject({ events: [{ type: 'RoomBooked' }, { type: 'Relocated' }] });
    hotel.settle({ type: 'RelocateBookings', roomId: 'e', ...MANAGER, relocations });
    hotel.settle(cancel(booking));

    expect(hotel.read(booking)).toMatchObject({ roomId: 'c', status: 'cancelled', version: 4 });
  });

  test.each([
    [{ doNotMove: true }, may(1), 'do-not-move'],
    [{ importance: 'high' as const }, may(1), 'as-important'],
    [{}, may(5, 10), 'has-begun'],
  ])('leaves a booking with %o at %i: %s', (fields, now, because) => {
    const hotel = givenAHotel();
    const booking = hotel.booking(take('d', fields));
    hotel.passTo(now);

    expect(hotel.refusal(displace(booking))).toMatchObject({ dates: [{ breach: { reason: 'must-stay', because } }] });
  });

  test('is for managers, needs as many seats, and fails if its plan is out of date', () => {
    const hotel = givenAHotel();
    const booking = hotel.booking(take('d'));
    hotel.settle({ type: 'ChangeRoom', roomId: 'e', changes: { capacity: 9 } });

    expect(hotel.result(displace(booking, { standing: 'desk' }))).toBe('not-allowed-to-book');
    expect(hotel.refusal(displace(booking))).toMatchObject({ dates: [{ breach: { reason: 'too-many-people' } }] });
    hotel.settle(change(booking, { attendees: 4 }));
    expect(hotel.result(displace(booking))).toBe('stale-version');
  });

  test('gives the newcomer the room, but not the equipment that goes along', () => {
    const hotel = givenAHotel();

    expect(hotel.result(displace(hotel.booking(take('d', beamers(2))), beamers(1)))).toBe('equipment-short');
  });
});
