import { describe, expect, test } from 'vitest';
import { allocate } from './allocate.js';
import type { Conference, Placed, Reason } from './conference.js';
import { bestScore, breaches, coincide, fits, lacks, scoreOf, shareRoom, spotsOf } from './testing/audit.js';
import { atFixedTimes, dice, MINUTE, minutes, peakOf, range, tangled } from './testing/conferences.js';
import { planted } from './testing/planted.js';

function isTrue(conference: Conference, placed: readonly Placed[], session: number, why: Reason): boolean {
  const all = spotsOf(conference, session);
  if (why.reason === 'no-room-suits') return all.length === 0;
  const spots = all.filter(({ slot }) => why.slots.includes(slot));
  if (why.reason === 'equipment-runs-out') {
    return spots.every((spot) => lacks(conference, placed, spot).some((id) => why.equipment.includes(id)));
  }
  const clash = why.reason === 'rooms-taken' ? shareRoom : coincide;
  const inTheWay = spots.map((spot) => placed.filter((other) => clash(conference, spot, other)));
  const named = why.sessions.map((other) => inTheWay.flat().some((one) => one.session === other));
  return inTheWay.every(({ length }) => length > 0) && named.length > 0 && named.every(Boolean);
}

test('no allocation breaks a rule, leaves a free spot empty or gives a false reason', () => {
  for (const seed of range(90)) {
    const conference = tangled(seed, { sessions: 5 + (seed % 30), rooms: 2 + (seed % 7), slots: 3 + (seed % 11) });

    const { placed, unplaced } = allocate(conference);

    const sessions = [...placed, ...unplaced].map(({ session }) => session).toSorted((a, b) => a - b);
    const free = unplaced
      .flatMap(({ session }) => spotsOf(conference, session))
      .filter((spot) => fits(conference, placed, spot));
    const misexplained = unplaced.filter(
      ({ session, reasons }) =>
        reasons.length === 0 || !reasons.every((why) => isTrue(conference, placed, session, why)),
    );
    expect({ sessions, breaches: breaches(conference, placed), free, misexplained }, `seed ${seed}`).toEqual({
      sessions: range(conference.sessions.length),
      breaches: [],
      free: [],
      misexplained: [],
    });
  }
});

test('the answer is the same again, and both it and the question survive the way to a worker', () => {
  const conference = tangled(1, { sessions: 60, rooms: 6, slots: 10 });

  expect(structuredClone(allocate(structuredClone(conference)))).toEqual(allocate(conference));
});

describe('fixed times in interchangeable rooms', () => {
  const periodsOf = (seed: number, count: number) => {
    const { below } = dice(seed);
    return range(count).map(() => {
      const start = 5 * below(2 * count);
      return minutes(start, start + 5 * (1 + below(24)));
    });
  };

  test('take as many rooms as their peak, buffers included', () => {
    for (const seed of range(100)) {
      const periods = periodsOf(seed, 1 + (seed % 50));
      const [setup, teardown] = [(seed % 3) * 5 * MINUTE, (seed % 4) * 5 * MINUTE];
      const peak = peakOf(periods.map(({ start, end }) => ({ start: start - setup, end: end + teardown })));

      const allocation = allocate(atFixedTimes(periods, peak + (seed % 2) * 20, { setup, teardown }));

      expect(allocation, `seed ${seed}`).toMatchObject({ unplaced: [], roomsUsed: peak });
    }
  });

  test('lose no more sessions than they must when rooms are too few', () => {
    for (const seed of range(40)) {
      const conference = atFixedTimes(periodsOf(seed, 8), 1 + (seed % 2));

      expect(scoreOf(conference, allocate(conference).placed), `seed ${seed}`).toEqual(bestScore(conference));
    }
  });
});

test('tiny conferences mostly get the best allocation there is', () => {
  const goalsMet = range(200).map((seed) => {
    const conference = tangled(seed, { sessions: 6, rooms: 3 + (seed % 2), slots: 4 });
    const best = bestScore(conference);
    const missed = scoreOf(conference, allocate(conference).placed).findIndex((value, goal) => value !== best[goal]);
    return missed < 0 ? best.length : missed;
  });

  const [sessions, rooms, fit, slots] = range(4).map((goal) => goalsMet.filter((met) => met > goal).length / 200);
  expect(sessions).toBeGreaterThanOrEqual(0.99);
  expect(rooms).toBeGreaterThanOrEqual(0.98);
  expect(fit).toBeGreaterThanOrEqual(0.97);
  expect(slots).toBeGreaterThanOrEqual(0.94);
});

test.each([
  { sessions: 38, rooms: 5, slots: 8, candidates: 4 },
  { sessions: 110, rooms: 10, slots: 12, candidates: 3 },
  { sessions: 200, rooms: 10, slots: 20, candidates: 8 },
])('$sessions sessions with speakers and tracks find a timetable in $rooms rooms and $slots slots', (size) => {
  for (const seed of range(4)) {
    const conference = planted(seed, size);

    const { placed, unplaced } = allocate(conference);

    expect(unplaced, `seed ${seed}`).toEqual([]);
    expect(breaches(conference, placed), `seed ${seed}`).toEqual([]);
  }
});
