import { deserialize, serialize } from 'node:v8';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Register } from './register.js';

const id = fc.constantFrom('A000001', 'A000002', 'A000101', 'A000001-1', 'A000001-11', 'A00000111', 'B', '1');
const step = fc.record({
  does: fc.constantFrom('set', 'add', 'add', 'delete', 'pack', 'pack most', 'restart'),
  id,
  item: fc.record(
    { text: fc.constantFrom('', 'Zoë', '\nA000002\t{}\n'), flag: fc.boolean() },
    { noNullPrototype: true },
  ),
});

test('a register answers as a map does, whenever it is packed', () => {
  const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), id, (steps, probe) => {
    let register = new Register<object>();
    const map = new Map();

    for (const { does, id: key, item } of steps) {
      if (does === 'set') for (const each of [register, map]) each.set(key, item);
      if (does === 'add') register.add(key, item);
      if (does === 'add') map.set(key, item);
      if (does === 'delete') for (const each of [register, map]) each.delete(key);
      if (does === 'pack') register.pack();
      if (does === 'pack most') register.packAllBut(1);
      if (does === 'restart') register = new Register(deserialize(serialize(register.pack())));

      expect(register.get(probe)).toEqual(map.get(probe));
    }
    expect(register.all()).toEqual(map);
  });
  fc.assert(property, { seed: 5 });
});
