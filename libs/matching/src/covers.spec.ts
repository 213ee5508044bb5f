import { type Filter, SIGHTS } from '@roomlog/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canMatch, compile, covers } from './index.js';
import { naivelyMatches } from './testing/naive.js';
import { filtersOn, happenings, search, someFields } from './testing/small-world.js';

const during = (start: string, end: string): Filter => ({ time: { overlaps: { start, end } } });
const groups = someFields.chain((fields) => fc.array(filtersOn(fields), { minLength: 20, maxLength: 20 }));

test('what is covered matches nothing more, for any viewer', () => {
  const views = fc
    .sample(happenings, search(3, 100))
    .flatMap((seen) => SIGHTS.slice(1).map((sight) => ({ seen, sight })));
  let covered = 0;
  fc.assert(
    fc.property(groups, (group) => {
      const all = group.map((filters) => ({
        filters,
        conditions: compile(...filters),
        matched: views.map(({ seen, sight }) => naivelyMatches(filters, seen, sight)),
      }));
      for (const wide of all) {
        for (const narrow of all.filter((other) => other !== wide && covers(wide.conditions, other.conditions))) {
          if (canMatch(narrow.conditions)) covered++;
          const escaped = views.find((_, index) => narrow.matched[index] && !wide.matched[index]);
          if (escaped) throw new Error(JSON.stringify({ wide: wide.filters, narrow: narrow.filters, escaped }));
        }
      }
    }),
    search(4, 120),
  );
  expect(covered).toBeGreaterThan(1500);
});

test('filters cover themselves, with anything added', () => {
  fc.assert(
    fc.property(groups, ([filters = [], ...others]) => {
      for (const more of [[], ...others]) expect(covers(compile(...filters), compile(...more, ...filters))).toBe(true);
    }),
    search(5, 200),
  );
});

test.each<[Filter, Filter]>([
  [{}, { customer: 'a' }],
  [{ hotelId: { prefix: 'b' } }, { hotelId: { in: ['berlin', 'bonn'] } }],
  [{ hotelId: { ne: 'rome' } }, { hotelId: { prefix: 'b' } }],
  [{ title: { prefix: 'bo' } }, { title: { prefix: 'BOARD' } }],
  [{ capacity: { gt: 9 } }, { capacity: { in: [10, 20] } }],
  [{ capacity: { in: [1, 2, 4, 9] } }, { capacity: { gte: 1, lt: 5, ne: 3 } }],
  [{ importance: { in: ['normal', 'high', 'top'] } }, { importance: { ne: ['low', 'top'] } }],
  [{ bookingId: 'A1' }, { bookingId: 'A1-2' }],
  [during('2041-05-01', '2041-06-01'), during('2041-05-06', '2041-05-07')],
  [during('2041-05-01', '2041-06-01'), during('2041-05-06T00:00:00Z', '2041-05-07T00:00:00Z')],
  [during('2041-05-01', '2041-06-01'), { start: { gte: '2041-05-06', lt: '2041-05-07' } }],
  [{ end: { gt: '2041-05-01' } }, { start: { gte: '2041-05-06T00:00:00Z' } }],
])('%j covers %j, and not the other way round', (wide, narrow) => {
  expect([covers(compile(wide), compile(narrow)), covers(compile(narrow), compile(wide))]).toEqual([true, false]);
});

test.each<[Filter, Filter, string]>([
  [{ roomId: { ne: 'a' } }, { roomId: 'b' }, 'it can have moved from one to the other'],
  [{ importance: { in: ['low', 'normal', 'high', 'top'] } }, { hotelId: 'a' }, 'it needs more sight'],
  [{ attendees: { gte: 0 } }, { attendees: { ne: 3 } }, 'a head count can be missing'],
  [{ start: { lt: '2041-06-01' } }, during('2041-05-06', '2041-05-07'), 'it can have just left that period'],
])('%j does not cover %j, as %s', (wide, narrow) => {
  expect(covers(compile(wide), compile(narrow))).toBe(false);
});
