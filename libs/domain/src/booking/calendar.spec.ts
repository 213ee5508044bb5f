import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Calendar, type Entry } from './calendar.js';

const step = fc.record({ start: fc.nat(100), length: fc.integer({ min: 1, max: 12 }), removes: fc.boolean() });

test('a calendar answers as a plain list does', () => {
  const property = fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
    const calendar = new Calendar();
    let list: Entry[] = [];

    for (const [index, { start, length, removes }] of steps.entries()) {
      const entry = { id: `booking-${index}`, start, end: start + length };
      const clash = list.findLast((other) => other.start < entry.end && start < other.end);

      expect(calendar.last(entry.end, start)).toEqual(clash);
      expect(calendar.endingAfter(start)).toEqual(list.filter(({ end }) => end > start));

      if (!clash) {
        calendar.add(entry);
        list = [...list, entry].toSorted((a, b) => a.start - b.start);
      } else {
        calendar.remove(removes ? clash.id : 'another', clash.start);
        if (removes) list = list.filter((other) => other !== clash);
      }
    }
  });
  fc.assert(property, { seed: 2 });
});
