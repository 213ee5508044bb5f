import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bookingId, originOf } from './booking-id.js';

test.each([
  [0, 1, 'A000001'],
  [2, 1042, 'C001042'],
  [8, 7, 'J000007'],
  [23, 7, 'Z000007'],
  [24, 1_234_567, 'AA1234567'],
])('partition %i, decision %i is %s', (partition, number, id) => {
  expect(bookingId(partition, number)).toBe(id);
});

test('an id names its decision, without letters that pass for digits', () => {
  const property = fc.property(fc.nat(10_000), fc.integer({ min: 1, max: 2e9 }), (partition, number) => {
    expect(originOf(bookingId(partition, number))).toEqual({ partition, number });
    expect(bookingId(partition, number)).not.toMatch(/[IO]/);
  });
  fc.assert(property, { seed: 1 });
});

test.each(['', 'A1', 'I000001', '000001', 'A000001x'])('"%s" is no id', (id) => {
  expect(originOf(id)).toBeUndefined();
});
