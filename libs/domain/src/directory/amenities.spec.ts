import { expect, test } from 'vitest';
import { aRoom } from '../testing/chain.js';
import { withAmenities, withoutRepeats } from './amenities.js';

const room = (amenities?: string[]) => ({ ...aRoom('alder'), amenities, retired: false });

test('an amenity is kept once, as it was first spelt', () => {
  expect(withoutRepeats(room(['Wi-Fi', 'Große Bühne', 'wi-fi', 'GROSSE BÜHNE'])).amenities).toEqual([
    'Wi-Fi',
    'Große Bühne',
  ]);
});

test.each([
  [[], undefined, true],
  [[''], undefined, true],
  [['Screen'], undefined, false],
  [['screen', ' ПРОЕКТОР'], ['Проектор', 'Screen'], true],
  [['Screen', 'Stage'], ['Screen'], false],
])('asking for %j in a room with %j is %s', (wanted, amenities, found) => {
  expect(withAmenities(wanted)(room(amenities))).toBe(found);
});
