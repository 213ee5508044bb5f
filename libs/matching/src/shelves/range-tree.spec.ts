import fc from 'fast-check';
import { expect, test } from 'vitest';
import { search } from '../testing/small-world.js';
import { type Cornered, RangeTree } from './range-tree.js';

const coordinates = fc.array(fc.oneof({ weight: 9, arbitrary: fc.nat(30) }, fc.constant(-Infinity)), {
  minLength: 3,
  maxLength: 3,
});
const steps = fc.array(fc.record({ corner: coordinates, point: coordinates, pick: fc.nat() }), {
  minLength: 1000,
  maxLength: 1000,
});

test('finds the corners that a point reaches, as it grows three levels deep and empties again', () => {
  let total = 0;
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(steps)), (history) => {
      const tree = new RangeTree<Cornered>();
      const model: Cornered[] = [];
      for (const [serial, { corner, point, pick }] of history.entries()) {
        if (serial < history.length / 2) {
          const entry = { corner, serial };
          model.push(entry);
          tree.add(entry);
        } else {
          tree.remove(model.splice(pick % model.length, 1)[0]!);
        }
        const found: number[] = [];
        tree.search(point, (entry) => found.push(entry.serial));
        const reached = model.filter((entry) => entry.corner.every((least, axis) => least <= point[axis]!));
        expect(found.sort((a, b) => a - b).join()).toBe(reached.map((entry) => entry.serial).join());
        total += found.length;
      }
      expect(tree.isEmpty).toBe(true);
    }),
    search(8, 5),
  );
  expect(total).toBeGreaterThan(50_000);
});
