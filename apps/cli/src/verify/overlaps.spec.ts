import type { Booking } from '@roomlog/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stayOf } from './outline.js';
import { Overlaps } from './overlaps.js';

const HALLS: Record<string, string[] | undefined> = { ab: ['a', 'b'], bc: ['b', 'c'] };
const floorOf = ({ roomId }: Booking) => HALLS[roomId] ?? [roomId];
const clash = (one: Booking, other: Booking) =>
  [one, other].every(({ status }) => status !== 'cancelled') &&
  one.start < other.end &&
  other.start < one.end &&
  floorOf(one).some((room) => floorOf(other).includes(room));

const step = fc.record({
  id: fc.constantFrom(...'ABCDEFGHIJKL'.split('')),
  roomId: fc.constantFrom('a', 'b', 'c', 'ab', 'bc'),
  start: fc.integer({ min: 0, max: 30 }),
  length: fc.integer({ min: 1, max: 4 }),
  status: fc.constantFrom('confirmed', 'held', 'cancelled'),
});

test('it reports just the steps after which a comparison of all pairs finds an overlap', () => {
  const property = fc.property(fc.array(step, { minLength: 60, maxLength: 120 }), (steps) => {
    const overlaps = new Overlaps();
    const bookings = new Map<string, Booking>();
    const reportsOf = (booking: Booking) => {
      const reports: string[] = [];
      bookings.set(booking.id, booking);
      overlaps.check([stayOf(booking)], [], (report) => reports.push(report));
      return reports;
    };
    for (const { length, ...rest } of steps) {
      const version = (bookings.get(rest.id)?.version ?? 0) + 1;
      const booking = { ...rest, version, end: rest.start + length, sections: HALLS[rest.roomId] } as Booking;
      const overlapping = [...bookings.values()].some((other) => other.id !== booking.id && clash(booking, other));
      expect(reportsOf(booking)).toHaveLength(Number(overlapping));
      if (overlapping) reportsOf({ ...booking, version: version + 1, status: 'cancelled' });
    }
  });
  fc.assert(property, { seed: 8, numRuns: 50 });
});
