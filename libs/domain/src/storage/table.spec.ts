import fc from 'fast-check';
import { expect, test } from 'vitest';
import { squeeze, unsqueeze } from './squeeze.js';
import { readTable, toTable, type Table } from './table.js';

const id = fc.stringMatching(/^(A|0-1-|Zoë)?[0-9]{0,12}$/);
const minute = fc.nat().map((count) => count * 60_000);
const record = fc.dictionary(
  fc.constantFrom('id', 'start', 'constructor', '__proto__'),
  fc.oneof(id, fc.constant(undefined), fc.record({ title: id, at: minute }, { requiredKeys: [] })),
);
const kinds: fc.Arbitrary<unknown>[] = [
  id,
  fc.nat(2000).map((number) => `A${String(number).padStart(6, '0')}`),
  fc.string({ unit: 'binary' }),
  minute,
  fc.maxSafeInteger(),
  fc.record({ id, start: minute, paid: fc.boolean(), values: fc.record({ title: id }) }, { requiredKeys: [] }),
  record,
  fc.jsonValue(),
];

test('a table gives back the same JSON, with the fields in the same order', () => {
  const values = fc.oneof(...kinds.map((kind) => fc.array(kind, { minLength: 1 })));
  const property = fc.property(values, (written) => {
    const valueAt = readTable(unsqueeze(squeeze(toTable(written))) as Table);

    expect(JSON.stringify(written.map((_, at) => valueAt(at)))).toBe(JSON.stringify(written));
  });
  fc.assert(property, { seed: 7, numRuns: 1000 });
});
