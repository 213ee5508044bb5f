import { setTimeout as sleep } from 'node:timers/promises';

/** In milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export async function inTurn<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

/** By the clock, so that a slow answer does not thin out the requests that would have met the same delay. */
export function atRate<Result>(
  perSecond: number,
  seconds: number,
  work: (n: number) => Promise<Result>,
): Promise<Result[]> {
  const began = performance.now();
  const atItsTime = async (n: number): Promise<Result> => {
    await sleep(began + (n * 1000) / perSecond - performance.now());
    return work(n);
  };
  return Promise.all(Array.from({ length: seconds * perSecond }, (_, n) => atItsTime(n)));
}

export const percentile = (sorted: readonly number[], share: number): number =>
  sorted[Math.ceil(sorted.length * share) - 1] ?? NaN;
