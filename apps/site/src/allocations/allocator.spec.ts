import { expect, onTestFinished, test, vi } from 'vitest';
import { Allocator, PLANS_AT_ONCE } from './allocator.js';

const EMPTY = { rooms: [], slots: [], kinds: [], sessions: [] };

function anAllocator(): Allocator {
  const allocator = new Allocator();
  onTestFinished(() => allocator.onApplicationShutdown());
  return allocator;
}

test('a plan past the bound is refused at once, and gets its turn when another has ended', async () => {
  const allocator = anAllocator();
  const ends: (() => void)[] = [];
  const running = Array.from({ length: PLANS_AT_ONCE }, () =>
    allocator.inTurn(() => new Promise<void>((end) => ends.push(end))),
  );
  const another = () => allocator.inTurn(async () => 'planned');

  await expect(another()).rejects.toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
  ends[0]?.();
  await running[0];
  expect(await another()).toBe('planned');
});

test('a thread that fails takes only its own plan with it', async () => {
  const allocator = anAllocator();

  const failing = allocator.inTurn((allocate) => allocate({ ...EMPTY, sessions: [{ kind: 7, slots: [0] }] }));

  await expect(failing).rejects.toThrow('There is no kind 7');
  expect(await allocator.inTurn((allocate) => allocate(EMPTY))).toEqual({ placed: [], unplaced: [], roomsUsed: 0 });
});

test('a plan whose time ran out before the search is refused, and says so', async () => {
  const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValueOnce(AbortSignal.abort());
  onTestFinished(() => timeout.mockRestore());

  const late = anAllocator().inTurn((allocate) => allocate(EMPTY));

  await expect(late).rejects.toThrow('No plan was found in 10 seconds.');
});
