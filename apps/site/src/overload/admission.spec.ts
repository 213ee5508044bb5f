import { Logger } from '@nestjs/common';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Admission, LONGEST_WAIT, type Applicant } from './admission.js';
import { LANES, type AdmissionLimits, type LaneName } from './lanes.js';

function anAdmission(limits?: AdmissionLimits) {
  Logger.overrideLogger(false);
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const admission = new Admission(limits);
  const [started, refused] = [[] as Applicant[], [] as number[]];
  const apply = (caller: string, count = 1, lane: LaneName = 'reads', more: Partial<Applicant> = {}): void => {
    for (let n = 0; n < count; n++) {
      const start = () => void started.push(applicant);
      const applicant: Applicant = {
        lane,
        caller,
        start,
        isGone: () => false,
        refuse: ({ status }) => refused.push(status),
        ...more,
      };
      admission.apply(applicant);
    }
  };
  const finishAll = async (): Promise<void> => {
    for (const applicant of started) {
      admission.finish(applicant);
      await new Promise(setImmediate);
    }
  };
  return { admission, apply, started, refused, finishAll };
}

const ONE = { reads: { running: { each: 1, all: 1 }, held: { each: 100, all: 100 } } };

test.each(Object.keys(LANES) as LaneName[])('%s: 1,000 from one caller all pass, and few run at once', async (lane) => {
  const { apply, started, refused, finishAll } = anAdmission();

  apply('importer', 1000, lane);

  expect(started).toHaveLength(Math.min(1000, LANES[lane].running.each));
  await finishAll();
  expect({ started: started.length, refused }).toEqual({ started: 1000, refused: [] });
});

test('however many callers come, only so many are held', () => {
  const { apply, refused } = anAdmission(ONE);

  for (let n = 0; n < 1000; n++) apply(`caller-${n}`);

  expect(refused).toEqual(Array.from({ length: 875 }, () => 503));
});

test('a caller whose writes turn out slow runs only a few at once, and more again when they are quick', async () => {
  const { admission, apply, started } = anAdmission();
  let finished = 0;
  const runningAfter = async (milliseconds: number): Promise<number> => {
    vi.advanceTimersByTime(milliseconds);
    for (const applicant of started.slice(finished)) admission.finish(applicant);
    finished = started.length;
    await new Promise(setImmediate);
    await new Promise(setImmediate);
    return started.length - finished;
  };
  apply('flood', 2000, 'writes');

  expect([await runningAfter(5000), await runningAfter(10), await runningAfter(10)]).toEqual([8, 16, 32]);
});

test('callers take turns', async () => {
  const { apply, started, finishAll } = anAdmission(ONE);
  apply('flood', 5);
  apply('desk', 2);

  await finishAll();

  expect(started.map(({ caller }) => caller).join(' ')).toBe('flood flood desk flood desk flood flood');
});

test('work that never yields is queued too, so that a later caller can pass it', async () => {
  const order: string[] = [];
  const { apply } = anAdmission();
  const costly = (caller: string) => ({ start: () => void (order.push(caller), vi.advanceTimersByTime(30)) });

  apply('flood', 4, 'writes', costly('flood'));
  apply('desk', 1, 'writes', costly('desk'));

  while (order.length < 5) await new Promise(setImmediate);
  expect(order.join(' ')).toBe('flood flood desk flood flood');
});

test('while connections keep coming, their requests are queued rather than served one in each turn', async () => {
  const { admission, apply, started } = anAdmission();

  for (let turn = 0; turn < 5; turn++) {
    admission.pacer.noteConnection();
    apply('flood');
    await new Promise(setImmediate);
  }

  expect(started).toEqual([]);
  while (started.length < 5) await new Promise(setImmediate);
});

test('nobody waits for more than a minute, and one who has gone is not served', async () => {
  const { apply, started, refused, finishAll } = anAdmission(ONE);
  apply('patient', 3);
  apply('gone', 2, 'reads', { isGone: () => true });

  vi.advanceTimersByTime(LONGEST_WAIT);
  expect(refused).toEqual([]);
  vi.advanceTimersByTime(1000);
  apply('gone', 1, 'reads', { isGone: () => true });
  await finishAll();

  expect({ started: started.length, refused }).toEqual({ started: 1, refused: [503, 503] });
});

test('a request that is never answered gives up its place a little after its caller has gone, and only once', async () => {
  const { admission, apply, started } = anAdmission(ONE);
  let isGone = false;
  apply('impatient', 1, 'reads', { isGone: () => isGone });
  apply('next', 2);
  const startedAfter = async (milliseconds: number): Promise<number> => {
    vi.advanceTimersByTime(milliseconds);
    await new Promise(setImmediate);
    return started.length;
  };
  expect(await startedAfter(10_000)).toBe(1);

  isGone = true;

  expect(await startedAfter(2000)).toBe(1);
  expect(await startedAfter(2000)).toBe(2);
  admission.finish(started[0]!);
  expect(await startedAfter(0)).toBe(2);
});

test.each([
  [undefined, 'a caller who is not known'],
  ['user-7', 'user-7'],
])('the log names a user who floods, but never an address: %s', (userId, who) => {
  const { apply } = anAdmission(ONE);
  const warn = vi.spyOn(Logger.prototype, 'warn');

  apply(userId ?? '203.0.113.9', 101, 'reads', { userId });

  expect(warn).toHaveBeenLastCalledWith(`Overloaded: refusing reads, the first of them from ${who}.`);
});
