import { expect, test } from 'vitest';
import { timeZone } from './directory.js';
import { name, newId } from './text.js';

test.each(['Müller, "Q4" review', '会議', '👩‍👩‍👧 🏨', 'a\tb', '=2+3'])('a line keeps %j', (text) => {
  expect(name.parse(` ${text} `)).toBe(text);
});

test.each(['', '  ', 'a\nb', 'a\0b', '\x1b[2J', 'a\x85b', 'half \ud83c', '\udfe8 half', 'x'.repeat(201)])(
  'a line cannot be %j',
  (text) => {
    expect(name.safeParse(text).success).toBe(false);
  },
);

test.each(['', 'directory', 'a b', 'a/b', 'ä', 'a\n', 'x'.repeat(65)])('an id cannot be %j', (id) => {
  expect(newId.safeParse(id).success).toBe(false);
});

test.each([
  ['Europe/Berlin', true],
  ['UTC', true],
  ['Singapore', true],
  ['Mars/Olympus', false],
  ['+01:00', false],
  ['BST', false],
  ['EST', false],
])('%s is a zone: %s', (zone, valid) => {
  expect(timeZone.safeParse(zone).success).toBe(valid);
});
