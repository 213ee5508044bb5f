import { expect, test } from 'vitest';
import { stockOf } from './stock.js';

test('a renamed item keeps its id, and a new one never takes an id that is in use', () => {
  const stock = stockOf([
    { key: '1', name: 'Projector', count: '2' },
    { key: '2', id: 'projector', name: 'Old projector', count: 1 },
    { key: '3', name: 'projector', count: 0 },
  ]);

  expect(stock).toEqual([
    { id: 'projector-2', name: 'Projector', count: 2 },
    { id: 'projector', name: 'Old projector', count: 1 },
    { id: 'projector-3', name: 'projector', count: 0 },
  ]);
});
