import { expect, test } from 'vitest';
import { hours } from '../system/times.js';
import { listed, problemOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain({ sites: 1 });
const equip = (roomId: string, amenities: string[]) => chain.admin.patch(`/rooms/${roomId}`).send({ amenities });
const having = (amenities: string) => listed(chain.admin, '/availability', { ...hours(9, 10), amenities });

test('a search finds the rooms that have all its amenities, in any case', async () => {
  await chain.system.addHotel('oslo', [{ id: 'fir', amenities: ['Screen', 'Piano'] }]);

  expect((await equip('alder', [' screen ', 'SCREEN'])).body.amenities).toEqual(['screen']);

  expect(await having('Screen')).toEqual(['alder', 'fir']);
  expect(await having('piano, screen')).toEqual(['fir']);
  expect(await having('')).toHaveLength(5);
});

test.each([[['a,b']], [['']], [Array.from({ length: 31 }, (_, index) => `a${index}`)]])(
  'refuses amenities %#',
  async (amenities) => {
    expect(await problemOf(equip('birch', amenities))).toBe('400 invalid-request');
  },
);
