import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Calendar, type Entry } from './calendar.js';

const period = fc.tuple(fc.nat(100), fc.integer({ min: 1, max: 12 })).map(([start, length]) => ({
  start,
  end: start + length,
}));
const step = fc.record({ type: fc.constantFrom('book', 'book', 'move', 'cancel'), period, pick: fc.nat() });

const bookingOf = (entry: Entry, status: 'confirmed' | 'cancelled' = 'confirmed') => ({
  ...entry,
  status,
  roomId: 'alder',
  hotelId: 'berlin',
  version: 1,
  private: false,
  bookedBy: 'ann',
  values: { title: 'v', customer: 'v' },
});

test('a calendar answers as a plain list does', () => {
  const property = fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
    const calendar = new Calendar();
    let list: Entry[] = [];

    for (const [index, { type, period: wanted, pick }] of steps.entries()) {
      const old = type === 'book' ? undefined : list[pick % list.length];
      const others = list.filter((entry) => entry !== old);
      const length = wanted.end - wanted.start;
      const clashAt = (start: number) => others.findLast((other) => other.start < start + length && start < other.end);
      const walk = (start: number, by: number): object =>
        clashAt(start) ? walk(start + by, by) : { start, end: start + length };

      expect(calendar.clash(wanted, old?.id)).toEqual(clashAt(wanted.start));
      expect(calendar.nearestFree(wanted, 'later', old?.id)).toEqual(walk(wanted.start, 1));
      expect(calendar.nearestFree(wanted, 'earlier', old?.id)).toEqual(walk(wanted.start, -1));
      expect(calendar.endingAfter(wanted.start)).toEqual(list.filter(({ end }) => end > wanted.start));

      if (old && type === 'cancel') {
        calendar.apply({ type: 'BookingCancelled', booking: bookingOf(old, 'cancelled') });
        list = others;
      } else if (!clashAt(wanted.start)) {
        const entry = { id: old?.id ?? `booking-${index}`, ...wanted };
        const booking = bookingOf(entry);
        calendar.apply(old ? { type: 'BookingChanged', booking, was: old } : { type: 'RoomBooked', booking }, entry);
        list = [...others, entry].toSorted((a, b) => a.start - b.start);
      }
    }
  });
  fc.assert(property, { seed: 2 });
});

test('the search for a free time gives up in a room that is booked solid', () => {
  const calendar = new Calendar();
  for (let start = 0; start < 1000; start++) calendar.add({ id: `booking-${start}`, start, end: start + 1 });

  expect(calendar.nearestFree({ start: 0, end: 1 }, 'later')).toBeUndefined();
});
