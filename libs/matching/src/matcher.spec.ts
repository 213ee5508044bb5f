import type { Filter } from '@roomlog/contracts';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { compile, type Conditions, Matcher, matches } from './index.js';
import { naivelyMatches } from './testing/naive.js';
import { aHappening, filtersOn, happenings, HOUR, search, someFields } from './testing/small-world.js';

const ascending = (items: number[]) => items.toSorted((a, b) => a - b);

test('finds what the naive matcher finds, through adds, replacements and removals', () => {
  const item = fc.nat(299);
  const rounds = someFields.chain((fields) => {
    const round = fc.record({
      added: fc.array(fc.tuple(item, filtersOn(fields)), { maxLength: 250, size: 'max' }),
      removed: fc.array(item, { maxLength: 300, size: 'max' }),
      seen: fc.array(happenings, { minLength: 6, maxLength: 6 }),
    });
    return fc.array(round, { minLength: 3, maxLength: 3 });
  });
  let found = 0;
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(rounds)), (history) => {
      const matcher = new Matcher<number>();
      const model = new Map<number, Filter[]>();
      for (const { added, removed, seen } of history) {
        for (const each of removed) {
          matcher.remove(each);
          model.delete(each);
        }
        for (const [each, filters] of added) {
          matcher.add(each, compile(...filters));
          model.set(each, filters);
        }
        expect(matcher.size).toBe(model.size);
        for (const happening of seen) {
          const expected = [...model.keys()].filter((each) => naivelyMatches(model.get(each)!, happening));
          expect(ascending(matcher.match(happening))).toEqual(ascending(expected));
          found += expected.length;
        }
      }
    }),
    search(6, 60),
  );
  expect(found).toBeGreaterThan(20_000);
});

const COUNT = 5000;
const happening = aHappening({
  capacity: 2500,
  title: 'Team 2500 offsite',
  booking: { id: 'A2500', bookedBy: 'u2500' },
});
const hour = (n: number) => new Date(happening.booking.start + (n - 2500) * HOUR).toISOString();
const twenty = (name: (n: number) => string) => Array.from({ length: 20 }, (_, n) => name(n));

test.each<[string, (n: number) => Filter]>([
  ['a window', (n) => ({ time: { overlaps: { start: hour(n), end: hour(n + 3) } } })],
  ['a start and an end', (n) => ({ start: { gte: hour(n).slice(0, 16) }, end: { lte: hour(n + 3).slice(0, 16) } })],
  ['a range of seats', (n) => ({ capacity: { gte: n, lte: n + 3 } })],
  ['the least seats', (n) => ({ capacity: { gte: 2498 + n } })],
  [
    'a long window and a range of seats',
    (n) => ({
      time: { overlaps: { start: hour(-((n * 7919) % COUNT)), end: hour(COUNT) } },
      capacity: { gte: n, lte: n + 3 },
    }),
  ],
  ['a title', (n) => ({ title: { prefix: `team ${n}` } })],
  ['a booking', (n) => ({ bookingId: `A${n}` })],
  ['one list of two', (n) => ({ roomId: { in: twenty((k) => `r${k}`) }, userId: { in: twenty((k) => `u${n + k}`) } })],
])('tries few of many that differ only in %s, also once most have gone', (_, filterOf) => {
  const matcher = new Matcher<number>();
  let tried = 0;
  // Each number once, in a mixed order, as 7919 is prime.
  const numbers = Array.from({ length: COUNT }, (_each, index) => (index * 7919) % COUNT);
  const all = new Map(numbers.map((n) => [n, compile({ hotelId: 'berlin', type: 'booking.confirmed' }, filterOf(n))]));
  for (const [n, conditions] of all) {
    const counted: Conditions = {
      ...conditions,
      get all() {
        tried++;
        return conditions.all;
      },
    };
    matcher.add(n, counted);
  }

  for (const every of [1, 2, 50]) {
    for (const n of numbers.filter((each) => each % every !== 0)) matcher.remove(n);
    const expected = numbers.filter((n) => n % every === 0 && matches(all.get(n)!, happening));
    tried = 0;

    expect(ascending(matcher.match(happening))).toEqual(ascending(expected));
    expect(expected).not.toEqual([]);
    expect(tried).toBeLessThan(COUNT / 100);
  }
});

test('holds lists of 100 on five fields, whose product is ten billion', () => {
  const list = (own: string) => ({ in: [own, ...Array.from({ length: 99 }, (_, n) => `x${n}`)] });
  const lists = {
    hotelId: list('berlin'),
    roomId: list('r1'),
    bookingId: list('A2500'),
    userId: list('u2500'),
    site: list('north'),
  };
  const matcher = new Matcher<number>();

  for (let n = 0; n < 50; n++) matcher.add(n, compile(lists));

  expect(matcher.match(happening)).toHaveLength(50);
});

test("asks for the hotel's offset only where a condition needs it", () => {
  const offsetAt = vi.fn(() => 0);
  const matcher = new Matcher<string>();
  matcher.add('instant', compile({ start: { gte: '2041-01-01T00:00:00Z' } }));
  matcher.add('elsewhere', compile({ hotelId: 'rome', start: { gte: '2041-01-01' } }));
  matcher.add('gone', compile({ start: { gte: '2041-01-01' } }));
  matcher.remove('gone');

  expect(matcher.match(aHappening({ offsetAt }))).toEqual(['instant']);
  expect(offsetAt).not.toHaveBeenCalled();
});
