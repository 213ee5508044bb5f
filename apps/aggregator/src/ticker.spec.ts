import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { eventsOf } from '@roomlog/domain';
import type { Log } from '@roomlog/log';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { behaving, scratchLog } from '../../../libs/log/src/embedded/testing/scratch-log.js';
import { scratchFolder } from '../../../libs/sqlite/src/testing/scratch.js';
import { aCommand, decisionsIn, furnish, runAggregator, submit } from './testing/running-aggregator.js';
import { Ticker } from './ticker.js';

const MINUTE = 60_000;

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'], shouldAdvanceTime: true }));
afterEach(() => void vi.useRealTimers());

const aMeeting = (fields: object) =>
  aCommand(
    { type: 'BookRoom', roomId: 'alder', start: Date.UTC(2900, 0), end: Date.UTC(2900, 1), ...fields },
    { title: 'Heron' },
  );
const aHold = () => aMeeting({ holdUntil: Date.now() + 10 * MINUTE });

const timersIn = async (log: Log) =>
  (await decisionsIn(log)).filter(({ timerOf }) => timerOf).map((timer) => eventsOf(timer).map(({ type }) => type));

test('an idle partition gets a tick when a hold is due, and its slot is offered', async () => {
  const log = await scratchLog();
  await runAggregator(log);
  await furnish(log);
  await submit(log, aHold(), aMeeting({ waitlist: true }));

  vi.advanceTimersByTime(10 * MINUTE);

  await expect.poll(() => timersIn(log)).toEqual([['BookingExpired', 'SlotOffered']]);
  expect((await decisionsIn(log)).at(-1)?.command?.request).toEqual({ type: 'Tick', roomId: 'alder' });
});

test.each([
  ['while it was down, with a snapshot', 60, true],
  ['while it was down, without one', 60, false],
  ['after it is back', 0, true],
])('a restarted aggregator expires a hold that falls due %s', async (_, minutesDown, keepsSnapshot) => {
  const folder = scratchFolder();
  const log = await scratchLog(folder);
  const first = await runAggregator(log, folder);
  await furnish(log);
  await submit(log, aHold());
  await first.close();
  await log.close();
  if (!keepsSnapshot) await rm(join(folder, 'snapshots'), { recursive: true });
  vi.advanceTimersByTime(minutesDown * MINUTE);

  const reopened = await scratchLog(folder);
  await runAggregator(reopened, folder);
  if (minutesDown === 0) vi.advanceTimersByTime(10 * MINUTE);

  await expect.poll(() => timersIn(reopened)).toEqual([['BookingExpired']]);
});

test('no tick is sent before it is due, a lost one is repeated ever more slowly, and none once it has worked', async () => {
  const sentAt: number[] = [];
  const due = Date.now() + 10 * MINUTE;
  const append = () => {
    sentAt.push(Date.now() - due);
    return Promise.reject(new Error('the broker is away'));
  };
  const ticker = new Ticker(behaving(await scratchLog(), { append }), 0);

  ticker.await({ due, roomId: 'alder' });
  vi.advanceTimersByTime(due - Date.now() + 8000);
  ticker.await(undefined);
  vi.advanceTimersByTime(10 * MINUTE);

  expect(sentAt).toEqual([0, 1000, 3000, 7000]);
});
