import { streamQuery, type Filter } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { coveringFilters, queryOf } from './covering.js';

const many = (count: number, filter: (n: number) => Filter) => Array.from({ length: count }, (_, n) => filter(n));

test('filters that cover each other are asked for once', () => {
  expect(coveringFilters([{ roomId: { in: ['a'] } }, { roomId: 'a' }, { roomId: 'a' }])).toEqual([{ roomId: 'a' }]);
});

test('one wide filter stands for any number of narrow ones', () => {
  const rooms = many(5000, (n) => ({ hotelId: 'berlin', roomId: `room-${n}` }));

  expect(coveringFilters([...rooms, { hotelId: 'berlin' }])).toEqual([{ hotelId: 'berlin' }]);
});

test.each([
  ['their rooms', many(60, (n) => ({ roomId: `r${n % 2}`, minutes: n })), [{ roomId: { in: ['r0', 'r1'] } }]],
  ['their hotels', many(2000, (n) => ({ hotelId: `h${n % 2}`, roomId: `r${n}` })), [{ hotelId: { in: ['h0', 'h1'] } }]],
  ['everything', many(60, (n) => ({ minutes: n })), [{}]],
  ['everything, if they are too long', many(20, (n) => ({ title: `${n}`.padEnd(500, 'x') })), [{}]],
])('too many for a request widen to %s', (_, wanted, asked) => {
  expect(coveringFilters(wanted)).toEqual(asked);
});

test('a site takes the query as it was meant', () => {
  const filters = coveringFilters(many(250, (n) => ({ roomId: `room-${n}` })));

  const query = streamQuery.parse({ filter: new URLSearchParams(queryOf(filters)).getAll('filter') });

  expect(query.filter).toEqual(filters);
});
