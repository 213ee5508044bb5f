import { expect, test } from 'vitest';
import { stockOf, stockOver } from './stock.js';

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

test('saving keeps what a colleague has added, changed and removed, and repeating it adds nothing', () => {
  const item = (id: string, count = 1, name = id) => ({ id, name, count });
  const opened = [item('easel'), item('lectern'), item('piano')];
  const stored = [item('easel', 5), item('piano'), item('screen', 1, 'Big screen')];
  const rows = [item('easel', 1, 'Flip chart'), item('lectern'), { name: 'Screen', count: 2 }].map((row) => ({
    ...row,
    key: row.name,
  }));

  const saved = stockOver(stored, opened, rows);

  expect(saved).toEqual([
    item('easel', 5, 'Flip chart'),
    item('screen-2', 2, 'Screen'),
    item('screen', 1, 'Big screen'),
  ]);
  expect(stockOver(saved, opened, rows)).toEqual(saved);
});
