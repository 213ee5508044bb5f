import { expect, test } from 'vitest';
import { check } from './check.js';

const at = (hour: number) => Date.UTC(2001, 4, 6, hour);
const booking = (id: string, from: number, to: number, roomId = 'a') => ({ id, roomId, start: at(from), end: at(to) });
const page = (...bookings: ReturnType<typeof booking>[]) =>
  bookings.map((item) => ({
    ...item,
    start: new Date(item.start).toISOString(),
    end: new Date(item.end).toISOString(),
  }));

test('passes bookings that touch, or share only their time', async () => {
  const bookings = [booking('1', 9, 12), booking('2', 12, 13), booking('3', 9, 12, 'b')];

  expect(await check(bookings, [page(...bookings)])).toEqual({ listed: 3, overlapping: 0, missing: 0, examples: [] });
});

test('passes a booking whose caller was never answered', async () => {
  expect(await check([], [page(booking('1', 9, 10))])).toMatchObject({ overlapping: 0, missing: 0 });
});

test('finds each overlap with a long booking, across pages and in any order', async () => {
  const pages = [page(booking('3', 14, 15), booking('2', 10, 11)), page(booking('1', 9, 17))];

  expect(await check([], pages)).toMatchObject({
    overlapping: 2,
    examples: ['2 overlaps 1 in a', '3 overlaps 1 in a'],
  });
});

test.each([
  ['is not listed', []],
  ['is listed in another room', [booking('1', 9, 10, 'b')]],
  ['is listed at another time', [booking('1', 9, 11)]],
  ['has given way to another', [booking('2', 9, 10)]],
])('misses an acknowledged booking that %s', async (_, listed) => {
  expect(await check([booking('1', 9, 10)], [page(...listed)])).toMatchObject({
    missing: 1,
    examples: [expect.stringContaining('1 was acknowledged in a')],
  });
});

test('misses one of two callers who were given the same booking', async () => {
  const shared = booking('1', 9, 10);

  expect(await check([shared, shared], [page(shared)])).toMatchObject({ missing: 1 });
});
