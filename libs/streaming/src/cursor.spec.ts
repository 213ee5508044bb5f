import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cursor } from './cursor.js';

const SMALL = [0, 1, 2];

/** Every event of a log with three partitions, each of three decisions with four events. */
const EVENTS = SMALL.flatMap((partition) =>
  [1, 2, 3].flatMap((number) =>
    [...SMALL, 3].map((index) => {
      const numbers = SMALL.map((each) => (each === partition ? number : 0));
      return new Cursor('log', numbers, new Map([[partition, index]]));
    }),
  ),
);

const place = fc.tuple(fc.integer({ min: 1, max: 3 }), fc.option(fc.nat(2)));
const cursors = fc.tuple(place, place, place).map((places) => {
  const marks = places.flatMap(([, index], partition) => (index === null ? [] : [[partition, index] as const]));
  return new Cursor(
    'log',
    places.map(([number]) => number),
    new Map(marks),
  );
});

const toldBy = (cursor: Cursor) => EVENTS.filter((event) => cursor.hasTold(event));

test('cursors combine as the sets of events that they have told, and come back from their ids', () => {
  fc.assert(
    fc.property(cursors, cursors, (a, b) => {
      expect(toldBy(a.union(b))).toEqual(EVENTS.filter((event) => a.hasTold(event) || b.hasTold(event)));
      expect(toldBy(a.intersection(b))).toEqual(toldBy(a).filter((event) => b.hasTold(event)));
      expect(a.includes(b)).toBe(toldBy(b).every((event) => a.hasTold(event)));
      expect(Cursor.parse(a.toString())).toEqual(a);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("an event's own mark stays first, when another site had told more of another partition", () => {
  const [event, elsewhere] = [Cursor.parse('log.4.9:1.0')!, Cursor.parse('log.5.8:0.2')!];

  expect(event.union(elsewhere).toString()).toBe('log.5.9:1.0,0.2');
});

test.each(['', 'log', 'log.1:', 'log.1:0', 'log.1:1.0', 'log.1:0.0,', 'log.-1'])('%j is no id', (id) => {
  expect(Cursor.parse(id)).toBeUndefined();
});
