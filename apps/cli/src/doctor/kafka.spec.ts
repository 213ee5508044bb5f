import { expect, test } from 'vitest';
import { Findings } from './findings.js';
import { checkTopics } from './kafka.js';

test.for([
  ['has all its replicas', { hasLeader: true, inStep: 3 }, /^ok /, true],
  ['has lost one', { hasLeader: true, inStep: 2 }, /^warning topics: a replica of events\/0 is not in step/, true],
  ['has lost two', { hasLeader: true, inStep: 1 }, /^FAILED {2}topics: nothing can be written to events\/0/, false],
  ['has no leader', { hasLeader: false, inStep: 2 }, /^FAILED {2}topics: nothing can be written to events\/0/, false],
] as const)('a partition that %s', async ([, state, line, isReadable]) => {
  const lines: string[] = [];
  const kafka = { partitions: [{ name: 'events/0', replicas: 3, ...state }], checkTopics: () => Promise.resolve([]) };

  expect(await checkTopics(new Findings((text) => lines.push(text)), kafka)).toBe(isReadable);
  expect(lines[0]).toMatch(line);
});
