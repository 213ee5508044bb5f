import { expect, test } from 'vitest';
import { changesIn, changesOver } from './draft.js';

const closure = (name: string) => ({ name, start: '2031-05-06', end: '2031-05-07' });

test("removing one's last closure leaves the one that a colleague has added", () => {
  const opened = { closures: [closure('Painting')] };
  const changes = changesIn({ closures: [] }, opened);
  const stored = { closures: [closure('Painting'), closure('Holiday')] };

  expect(changesOver(stored, opened, changes)).toEqual({ policy: { closures: [closure('Holiday')] } });
  expect(changesOver(opened, opened, changes)).toEqual({ policy: { closures: null } });
});
