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

test('it does so too with many pages, which are packed, read again and emptied', () => {
  const run = fc.record({ from: fc.nat(2000), count: fc.nat(700), removes: fc.boolean(), probe: fc.nat(27_000) });
  const property = fc.property(fc.array(run, { minLength: 4, maxLength: 8 }), (runs) => {
    let calendar = new Calendar();
    const slots = new Map<number, Entry>();

    for (const { from, count, removes, probe } of runs) {
      for (let slot = from; slot < from + count; slot++) {
        const entry = { id: `booking-${slot}`, start: 10 * slot, end: 10 * slot + 7, attendees: slot };
        if (removes) calendar.remove(entry.id, entry.start);
        else calendar.add(entry);
        if (removes) slots.delete(slot);
        else slots.set(slot, entry);
      }
      if (probe % 2 === 0) calendar = new Calendar(calendar.pack());
      for (let look = 0; look < probe % 3; look++) calendar.putAwayPast(probe);

      const list = [...slots.values()].toSorted((a, b) => a.start - b.start);
      const near = list.filter(({ start, end }) => end > probe && start < probe + 3000);
      expect(calendar.within({ start: probe, end: probe + 3000 })).toEqual(near);
      expect(list.map(({ start }) => calendar.last(start, -1)?.id)).toEqual(list.map((_, at) => list[at - 1]?.id));
    }
  });
  fc.assert(property, { seed: 6, numRuns: 25 });
});
