import { setImmediate as nextTurn } from 'node:timers/promises';
import { Diary } from '@roomlog/domain';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DiaryKeeper, WORTH_SAVING } from './diary-keeper.js';

test('the diaries are saved once there is enough to save and the site is quiet, and then left alone', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const save = vi.fn<() => Promise<void>>(() => Promise.resolve());
  const keeper = new DiaryKeeper({ stopped: false }, { roomIds: () => ['alder'], of: () => new Diary(), save });
  async function savesAfter(folds: number) {
    for (let fold = 0; fold < folds; fold++) keeper.noteFold();
    await vi.advanceTimersByTimeAsync(3000);
    await nextTurn();
    return save.mock.calls.length;
  }

  expect(await savesAfter(WORTH_SAVING - 1)).toBe(0);
  expect(await savesAfter(1000)).toBe(0);
  expect(await savesAfter(10)).toBe(1);
  expect(await savesAfter(10)).toBe(1);
  expect(vi.getTimerCount()).toBe(0);
});
