import { WEEKDAYS, type Closure, type Period, type RoomChanges } from '@roomlog/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { givenAlder, type Alder } from '../testing/alder.js';
import { may } from '../testing/chain.js';
import { book, everyDays } from '../testing/requests.js';
import { nearestPassing, type Direction } from './nearest.js';

function nearest({ sheet }: Alder, wanted: Period, direction: Direction) {
  return nearestPassing(sheet, { ...wanted, roomId: 'alder' }, sheet.asking, direction);
}

const openingHours = [{ days: [...WEEKDAYS], from: '09:00', to: '13:00' }];
const closures = [{ name: 'Painting', start: '2031-05-06', end: '2031-05-09' }];

test.each<[RoomChanges, number | undefined, number | undefined]>([
  [{}, may(7, 8), may(7, 12)],
  [{ setupMinutes: 30, teardownMinutes: 15 }, may(7, 7, 15), may(7, 12, 45)],
  [{ policy: { openingHours } }, may(6, 11), may(8, 9)],
  [{ policy: { closures } }, may(5, 22), may(9)],
  [{ policy: { noticeMinutes: 7 * 24 * 60 } }, undefined, may(8, 0, 15)],
  [{ policy: { horizonDays: 3 } }, may(4, 8), undefined],
  [{ policy: { bookableBy: 'manager' } }, undefined, undefined],
])('the nearest starts in a room with %j', (changes, earlier, later) => {
  const alder = givenAlder();
  const taken = alder.booking(book(may(7, 10), may(7, 12)));
  alder.configure(changes);

  expect([nearest(alder, taken, 'earlier')?.start, nearest(alder, taken, 'later')?.start]).toEqual([earlier, later]);
});

test('the length is the nearest that the policy allows', () => {
  const alder = givenAlder({ policy: { shortestMinutes: 60, longestMinutes: 120 } });

  expect(nearest(alder, { start: may(7), end: may(8) }, 'later')?.end).toBe(may(7, 2));
  expect(nearest(alder, { start: may(7), end: may(7, 0, 5) }, 'later')?.end).toBe(may(7, 1));
});

test('the search gives up in a room that is booked solid', () => {
  const alder = givenAlder();
  alder.ask(book(may(7), may(8), { repeat: everyDays(1, may(7), 1000) }));

  expect(nearest(alder, { start: may(7), end: may(8) }, 'later')).toBeUndefined();
});

test('what is offered can be booked, also while the clocks change', () => {
  // They go back on the third day.
  const after = (halfHours: number) => Date.UTC(2031, 9, 24, 0, halfHours * 30);
  const period = fc
    .tuple(fc.nat(200), fc.nat(8))
    .map(([from, more]) => ({ start: after(from), end: after(from + more + 1) }));
  const policy = fc.record(
    {
      openingHours: fc.constantFrom(openingHours, [{ days: [...WEEKDAYS], from: '02:30', to: '01:00' }]),
      closures: fc.constant<Closure[]>([{ name: 'Works', start: '2031-10-25T20:00', end: '2031-10-26T02:30' }]),
      noticeMinutes: fc.nat(3000),
      horizonDays: fc.nat(5),
      longestMinutes: fc.constant(90),
    },
    { requiredKeys: [] },
  );
  const room = fc.record({ setupMinutes: fc.nat(60), teardownMinutes: fc.nat(60), policy });
  const direction = fc.constantFrom<Direction>('earlier', 'later');
  let offers = 0;

  const property = fc.property(room, fc.array(fc.tuple(period, direction), { minLength: 20 }), (changes, wishes) => {
    const alder = givenAlder(changes, { timeZone: 'Europe/Berlin' });
    alder.now = after(0);
    for (const [wanted, way] of wishes) {
      const offer = nearest(alder, wanted, way);
      if (!offer) continue;
      offers++;
      expect(alder.result(book(offer.start, offer.end))).toBe('accepted');
    }
  });
  fc.assert(property, { seed: 5, numRuns: 40 });

  expect(offers).toBeGreaterThan(200);
});
