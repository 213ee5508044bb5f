import { expect, test } from 'vitest';
import { givenAlder } from '../testing/alder.js';
import { may } from '../testing/chain.js';
import { book, cancel, change, MANAGER, OVERRIDE, step } from '../testing/requests.js';

const ofGuest = (hour: number, fields = {}) => book(may(7, hour), may(7, hour + 1), { via: 'guest', ...fields });

test("a guest's request awaits approval in a room that needs none, and blocks nothing", () => {
  const alder = givenAlder();
  const bookings = [ofGuest(10), ofGuest(10, MANAGER), book(may(7, 10), may(7, 11))].map((each) => alder.booking(each));

  expect(alder.statuses(...bookings)).toEqual(['requested', 'requested', 'confirmed']);
  expect(alder.result(ofGuest(10))).toBe('room-taken');
});

test("it goes by a member's rules, whatever it claims to be", () => {
  expect(givenAlder({ policy: { bookableBy: 'desk' } }).result(ofGuest(10, OVERRIDE))).toBe('not-allowed-to-book');
  expect(givenAlder().result(book(may(-3), may(-2), { via: 'guest', mayBackdate: true }))).toBe('in-the-past');
});

test("guests do not share one member's limits, when they ask or when they are approved", () => {
  const alder = givenAlder({}, { policy: { bookingsPerDay: 1, minutesPerWeek: 60 } });

  const approved = [9, 11, 13].map((hour) =>
    alder.booking(step('ApproveRequest', alder.booking(ofGuest(hour)), MANAGER)),
  );

  expect(alder.statuses(...approved)).toEqual(['confirmed', 'confirmed', 'confirmed']);
});

test('the desk does not approve it by moving or restoring it', () => {
  const alder = givenAlder();
  const [moved, restored] = [alder.booking(ofGuest(10)), alder.booking(ofGuest(12))];

  alder.settle(change(moved, { toRoomId: 'birch' }));
  alder.ask(cancel(restored));
  alder.ask(step('RestoreBooking', restored));

  expect(alder.read(moved)).toMatchObject({ roomId: 'birch', status: 'requested' });
  expect(alder.read(restored)).toMatchObject({ version: 3, status: 'requested' });
});
