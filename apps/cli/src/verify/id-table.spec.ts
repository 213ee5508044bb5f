import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IdTable } from './id-table.js';

const id = fc.string({ unit: fc.constantFrom('A', '-', '0', '1', '9'), maxLength: 4 });
const entries = fc.array(fc.tuple(id, fc.nat(3)), { maxLength: 200, size: 'max' });

function tableOf(map: Map<string, number>): IdTable {
  const table = new IdTable();
  for (const [key, number] of map) table.set(key, number);
  return table;
}

test('it is a map, whatever the ids look like', () => {
  const property = fc.property(entries, entries, (some, others) => {
    const [mine, theirs] = [new Map(some), new Map(others)];
    const [table, ids] = [tableOf(mine), [...mine.keys(), ...theirs.keys()]];

    expect(ids.map((each) => table.get(each))).toEqual(ids.map((each) => mine.get(each)));
    expect([...table.without(tableOf(theirs))].toSorted()).toEqual(
      [...mine.keys()].filter((each) => !theirs.has(each)).toSorted(),
    );
  });
  fc.assert(property, { seed: 8, numRuns: 50 });
});
