import { expect, test } from 'vitest';
import { may } from '../testing/chain.js';
import { cancel, change, draft, MEMBER } from '../testing/requests.js';
import { anEvent, givenAHotel, hour, take } from '../testing/simulation/hotel.js';

test('a daily limit is exact when requests for several rooms race', () => {
  const results = givenAHotel({ bookingsPerDay: 2 }).race(['ab', 'c', 'd', 'e'].map((id) => take(id, MEMBER)));

  expect(results.toSorted()).toEqual(['accepted', 'accepted', 'daily-limit', 'daily-limit']);
});

test('what staff book for a member counts, but they are not bound', () => {
  const hotel = givenAHotel({ bookingsPerDay: 1 });

  expect(hotel.race(['c', 'd'].map((id) => take(id, { bookedFor: 'bo' })))).toEqual(['accepted', 'accepted']);
  expect(['bo', 'cy'].map((member) => hotel.result(take('e', MEMBER), member))).toEqual(['daily-limit', 'accepted']);
});

test('a week runs from Monday, and a refusal says what is left of it', () => {
  const hotel = givenAHotel({ minutesPerWeek: 90 });
  hotel.booking(take('d', MEMBER));

  expect(hotel.refusal(take('e', { ...MEMBER, ...hour(10, 11) }))).toEqual({
    reason: 'weekly-limit',
    minutes: 90,
    left: 30,
  });
  expect(hotel.result(take('e', { ...MEMBER, ...hour(10, 12) }))).toBe('accepted');
});

test('a draft in another room does not count', () => {
  const hotel = givenAHotel({ bookingsPerDay: 1 });
  hotel.booking(draft(may(5, 10), may(5, 11), { roomId: 'd', ...MEMBER }));

  expect(hotel.result(take('e', MEMBER))).toBe('accepted');
});

test('a move counts once', () => {
  const hotel = givenAHotel({ bookingsPerDay: 1 });
  const [first, second] = [hotel.booking(take('d', MEMBER)), hotel.booking(take('d', { ...MEMBER, ...hour(10, 6) }))];

  expect(hotel.result(change(first, { ...MEMBER, ...hour(16), toRoomId: 'e' }))).toBe('accepted');
  expect(hotel.result(change(second, { ...MEMBER, ...hour(9) }))).toBe('daily-limit');
});

test('an event cannot shift one part into the day on which another stays', () => {
  const hotel = givenAHotel({ bookingsPerDay: 1 });
  const event = hotel.event(anEvent([{ roomId: 'd', start: may(4, 23), end: may(5) }, 'e'], MEMBER));

  expect(hotel.refusal(change(event, { ...MEMBER, shiftMinutes: 120 }))).toMatchObject({
    dates: [{ breach: { reason: 'daily-limit' } }],
  });
});

test('the waitlist is no way round a limit', () => {
  const hotel = givenAHotel({ bookingsPerDay: 1 });
  const taken = hotel.booking(take('d'), 'bo');
  const waiting = hotel.booking(take('d', { ...MEMBER, waitlist: true }));
  hotel.booking(take('e', MEMBER));

  hotel.settle(cancel(taken));

  expect(hotel.read(waiting).status).toBe('waiting');
});

test("a booking that moves between two rooms that lift the hotel's limit is never missed by it", () => {
  const hotel = givenAHotel({ bookingsPerDay: 1 });
  for (const roomId of ['d', 'e'])
    hotel.settle({ type: 'ChangeRoom', roomId, changes: { policy: { bookingsPerDay: 'none' } } });
  const booking = hotel.booking(take('d', MEMBER));
  const decisions = () => hotel.cluster.members[0]!.decisions.length;
  const before = decisions();

  hotel.booking(change(booking, { ...MEMBER, toRoomId: 'e' }));

  // Neither room is in this partition, so it has only its share of the survey to give.
  expect(decisions()).toBeGreaterThan(before);
  expect(hotel.result(take('c', { ...MEMBER, ...hour(14) }))).toBe('daily-limit');
});
