import { expect, test } from 'vitest';
import { longestStall } from './clients/probes.js';
import { Dice } from './dice.js';
import { FAULTS, schedule } from './faults.js';
import { report } from './report.js';

const confirmedAt = (...times: number[]) => times.map((at) => ({ sent: 0, at }));

test('a stall is the longest silence of any one partition, from the fault until now', () => {
  const steady = confirmedAt(1, 101, 102, 103, 104, 105, 106, 107, 108, 109);

  expect(longestStall([steady], 100, 110)).toBe(1);
  expect(longestStall([steady, confirmedAt(1, 101, 108)], 100, 110)).toBe(7);
  expect(longestStall([steady, confirmedAt(1, 106, 109)], 100, 110)).toBe(6);
  expect(longestStall([steady, confirmedAt(1, 102)], 100, 110)).toBe(8);
});

test('a seed fixes the order of the faults, and each kind has its turn before any has another', () => {
  const names = (seed: number) => schedule(FAULTS, FAULTS.length + 3, new Dice(seed)).map(({ name }) => name);

  expect(names(1)).toEqual(names(1));
  expect(names(1)).not.toEqual(names(2));
  expect(names(1)).toHaveLength(FAULTS.length + 3);
  expect(new Set(names(1).slice(0, FAULTS.length)).size).toBe(FAULTS.length);
});

test('the report holds the worst stall against the target, and says when nothing was checked', () => {
  const fault = FAULTS.find(({ name }) => name === 'kill-broker')!;
  const stalls = [9, 16, 10].map((seconds) => ({ fault, seconds }));

  const text = report({ seed: 1, minutes: 1, stalls, cutShort: 'interrupted.' });

  expect(text.replace(/ +/g, ' ')).toContain('| kill-broker | 3 | 10.0 | 16.0 | under 15 s, MISSED in 1 |');
  expect(text).toContain('NOT been checked');
});
