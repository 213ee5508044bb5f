import { expect, test, vi } from 'vitest';
import type { Submitter } from '../requests/submitter.js';
import { LogTime } from './log-time.js';

const YEAR = 365 * 24 * 3_600_000;

test('a clock that jumps ahead is held to the log’s, which is asked only then', async () => {
  const real = Date.now();
  const askTheTime = vi.fn(() => Promise.resolve(real));
  const time = new LogTime({ askTheTime } as unknown as Submitter);
  vi.useFakeTimers({ toFake: ['Date', 'performance'], now: real });

  const times = [await time.now(), await time.now()];
  vi.setSystemTime(real + YEAR);
  times.push(await time.now(), await time.now());
  vi.setSystemTime(real - YEAR);

  expect([...times, await time.now()]).toEqual([real, real, real, real, real - YEAR]);
  expect(askTheTime).toHaveBeenCalledTimes(3);
});
