import type { RoomChanges } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { DAY, may } from '../testing/chain.js';
import { cancel, change, MEMBER } from '../testing/requests.js';
import { anEvent, beamers, givenAHotel, hour, take, type Hotel } from '../testing/simulation/hotel.js';
import { MAX_WAITING } from '../waitlist/waitlist.js';

const setUp = (hotel: Hotel, roomId: string, changes: RoomChanges) =>
  hotel.settle({ type: 'ChangeRoom', roomId, changes });

test.each([
  [{ cancellationMinutes: 1440 }, may(4, 10)],
  [{ checkInMinutes: 15 }, may(5, 10)],
])("under %j a member's hold is decided before that rule would bite", (policy, latest) => {
  const hotel = givenAHotel(policy);
  const tooLong = { reason: 'hold-too-long', latest };
  expect(hotel.refusal(take('d', { ...MEMBER, holdUntil: latest + 1 }))).toEqual(tooLong);

  const hold = hotel.booking(take('d', { ...MEMBER, holdUntil: latest }));

  expect(hotel.refusal(change(hold, { ...MEMBER, holdUntil: latest + 1 }))).toEqual(tooLong);
  expect(hotel.result(change(hold, { ...MEMBER, ...hour(8) }))).toBe('hold-too-long');
  expect(hotel.result(change(hold, { holdUntil: latest + 1 }))).toBe('accepted');
});

test.each([
  [{ bookingsPerDay: 1 }, 'daily-limit'],
  [{ minutesPerWeek: 60 }, 'weekly-limit'],
])('a booking from a room without limits answers to %j when it moves in', (policy, reason) => {
  const hotel = givenAHotel();
  setUp(hotel, 'd', { policy });
  hotel.booking(take('d', MEMBER));
  const second = hotel.booking(take('e', { ...MEMBER, ...hour(14) }));

  expect(hotel.result(change(second, { ...MEMBER, toRoomId: 'd' }))).toBe(reason);
});

test('an entry that staff put on the waitlist is under the limits once the member has changed it', () => {
  const hotel = givenAHotel({ bookingsPerDay: 1 });
  const blocker = hotel.booking(take('d', { start: may(5, 10), end: may(6, 12) }));
  hotel.booking(take('e', MEMBER), 'bo');
  const entry = hotel.booking(take('d', { ...hour(10, 6), bookedFor: 'bo', waitlist: true }));
  hotel.booking(change(entry, { ...MEMBER, ...hour(14) }), 'bo');

  hotel.booking(cancel(blocker));

  expect(hotel.read(entry).status).toBe('waiting');
});

test('an entry cannot move onto a full waitlist', () => {
  const hotel = givenAHotel();
  hotel.race([take('a'), take('d'), ...Array.from({ length: MAX_WAITING }, () => take('d', { waitlist: true }))]);
  const entry = hotel.booking(take('a', { waitlist: true }));

  expect(hotel.result(change(entry, { toRoomId: 'd' }))).toBe('waitlist-full');
});

test('a request that moves to a room without approval takes it', () => {
  const hotel = givenAHotel();
  setUp(hotel, 'd', { policy: { approval: true } });
  const request = hotel.booking(take('d', MEMBER));

  expect(hotel.booking(change(request, { ...MEMBER, toRoomId: 'e' }))).toMatchObject({
    roomId: 'e',
    status: 'confirmed',
  });
  expect(hotel.result(take('e'))).toBe('room-taken');
});

test('a part that is over takes only the privacy of a change to its event', () => {
  const hotel = givenAHotel();
  const event = hotel.event(anEvent(['d', { roomId: 'e', ...hour(10, 6) }], MEMBER));
  const [before] = event.parts();
  hotel.passTo(may(5, 12));

  hotel.booking(change(event, { ...MEMBER, private: true, replaces: ['title'] }));

  expect(event.parts()[0]).toMatchObject({ private: true, values: before!.values });
  expect(event.parts()[1]!.values.title).not.toBe(before!.values.title);
});

test('many parts that would each count a year of equipment are refused', () => {
  const hotel = givenAHotel();
  const days = Array.from({ length: 300 }, (_, day) => ({
    start: may(5, 10) + day * DAY,
    end: may(5, 11) + day * DAY,
  }));
  hotel.event(anEvent(days.map((period) => ({ roomId: 'd', ...period, ...beamers(1) }))));
  const year = { roomId: 'e', start: may(5), end: may(5) + 365 * DAY, ...beamers(100) };

  expect(
    hotel.result(
      anEvent(
        Array.from({ length: 1500 }, () => year),
        MEMBER,
      ),
    ),
  ).toBe('decision-too-large');
});
