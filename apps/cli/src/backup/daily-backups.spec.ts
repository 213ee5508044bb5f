import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { keepDailyBackups, type DailyJob, type DailyResult } from './daily-backups.js';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const error = vi.fn<(message: string) => void>();

beforeEach(() => {
  vi.useFakeTimers({ now: new Date(2031, 4, 6, 12) });
  error.mockClear();
  Logger.overrideLogger({ log: () => {}, warn: () => {}, error });
});
afterEach(() => vi.useRealTimers());

const runner = () => vi.fn<(job: DailyJob, signal: AbortSignal) => Promise<DailyResult>>().mockResolvedValue({});

test('the first backup waits a little, and then each day has one', async () => {
  const run = runner();
  const backups = keepDailyBackups({ data: 'here', backups: 7 }, run);

  await vi.advanceTimersByTimeAsync(MINUTE);
  expect(run).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(48 * HOUR);
  await backups.close();
  await vi.advanceTimersByTimeAsync(48 * HOUR);

  const job = { data: 'here', folder: join('here', 'backups'), keep: 7 };
  expect(run.mock.calls.map(([asked]) => asked)).toEqual([6, 7, 8].map((day) => ({ ...job, day: `2031-05-0${day}` })));
});

test('a failure is logged, and tried again in an hour', async () => {
  const run = runner().mockResolvedValueOnce({ failure: 'disk full' }).mockRejectedValueOnce(new Error('no memory'));
  keepDailyBackups({ data: 'here', backups: 1, backupFolder: 'there' }, run);

  await vi.advanceTimersByTimeAsync(6 * HOUR);

  expect(run.mock.calls.map(([{ folder }]) => folder)).toEqual(['there', 'there', 'there']);
  expect(error.mock.calls.map(([message]) => message)).toEqual(
    ['disk full', 'no memory'].map((why) => expect.stringMatching(`daily backup failed.*${why}`)),
  );
});

test('a stop ends the backup that is under way, and that is no failure', async () => {
  const run = runner().mockImplementation(
    (_, signal) => new Promise((resolve) => signal.addEventListener('abort', () => resolve({ failure: 'stopped' }))),
  );
  const backups = keepDailyBackups({ data: 'here', backups: 1 }, run);
  await vi.advanceTimersByTimeAsync(HOUR);

  await backups.close();

  expect([run.mock.calls.length, error.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0, 0]);
});

test('with a count of 0 there are none', () => {
  keepDailyBackups({ data: 'here', backups: 0 }, runner());
  expect(vi.getTimerCount()).toBe(0);
});
