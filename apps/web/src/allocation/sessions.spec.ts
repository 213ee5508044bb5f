import type { Hotel } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { asAsked, BLANK } from './sessions.js';

const equipment = [
  { id: 'projector', name: 'Projector', count: 3 },
  { id: 'mic', name: 'Microphone', count: 8 },
];
const asked = (...needs: string[]) => asAsked({ ...BLANK, needs }, { equipment } as Hotel, ['Projector']);

test('a need is taken from the stock if no room has it, or if it has a number', () => {
  expect(asked('projector', 'Piano')).toMatchObject({ amenities: ['Projector', 'Piano'], equipment: undefined });
  expect(asked('1 × Projector', 'microphone', '2x Microphone')).toMatchObject({
    amenities: [],
    equipment: [
      { id: 'projector', count: 1 },
      { id: 'mic', count: 3 },
    ],
  });
});
