import { expect, test } from 'vitest';
import { failure, speedOf } from './report.js';
import { Tally } from './tally.js';

const clean = { listed: 10, overlapping: 0, missing: 0, examples: [] };

test('a load fails on an overlap, a loss, or no decision at all', () => {
  expect(failure({ decisions: 10, check: clean })).toBeUndefined();
  expect(failure({ decisions: 10, check: { ...clean, overlapping: 2 } })).toContain('2 bookings overlap');
  expect(failure({ decisions: 10, check: { ...clean, missing: 3 } })).toContain('3 acknowledged ones are missing');
  expect(failure({ decisions: 0, check: clean })).toBe('nothing was decided');
});

test('only bookings and clashes count as decisions', () => {
  const tally = new Tally();
  tally.booked('1', { roomId: 'a', start: 0, end: 1 }, 1);
  tally.clashed(2);
  tally.other('202 undecided');

  expect(speedOf(tally, 0.5)).toMatchObject({
    decisionsPerSecond: 4,
    bookingsPerSecond: 2,
    latencyMilliseconds: { p50: 1, max: 2 },
    others: { '202 undecided': 1 },
  });
});

test('merged tallies give the percentiles of all their requests', () => {
  const [quick, slow, merged] = [new Tally(), new Tally(), new Tally()];
  for (let n = 1; n <= 100; n++) (n <= 95 ? quick : slow).clashed(n * 1.5);
  for (const tally of [slow, quick]) {
    tally.other('undecided');
    merged.add(structuredClone(tally));
  }

  expect(speedOf(merged, 1)).toMatchObject({
    decisions: 100,
    latencyMilliseconds: { p50: 75, p90: 135, p99: 148.5, max: 150 },
    others: { undecided: 2 },
  });
});
