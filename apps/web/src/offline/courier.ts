import { api, newKey, type InputOf } from '../api/client.js';
import { ApiProblem, Busy, problemIn, Queued, Unreachable } from '../api/problem.js';
import { queryClient } from '../api/queries.js';
import { Store } from '../connection/store.js';
import { showQueued } from '../queue/queued-answer.js';
import { allKept, forget, forgetAllBut, keep } from './device.js';
import type { Errand, Result } from './errand.js';

/** After this long without an answer, the user is told so, and may turn to something else. */
const SLOW = 5000;
const FIRST_PAUSE = 2000;
const LONGEST_PAUSE = 15_000;

export type Outcome = { result: Result } | { queued: Queued } | { refusal: ApiProblem };

export interface Delivery {
  readonly key: string;
  readonly userId: string;
  readonly errand: Errand;
  /** Whoever shows it. Without one, it is among the notices above the page. */
  readonly attendant?: (outcome: Outcome) => void;
  /** Why there is no answer yet. */
  readonly waiting?: 'silence' | 'busy';
  /** It came while nobody attended, and stays until it has been seen. */
  readonly refusal?: ApiProblem;
}

export const deliveries = new Store<readonly Delivery[]>([]);
const nudges = new EventTarget();

const find = (key: string): Delivery | undefined => deliveries.get().find((each) => each.key === key);
const drop = (key: string): void => deliveries.set(deliveries.get().filter((each) => each.key !== key));

function update(key: string, changes: Partial<Delivery>): void {
  deliveries.set(deliveries.get().map((each) => (each.key === key ? { ...each, ...changes } : each)));
}

export const retryNow = (): void => void nudges.dispatchEvent(new Event('nudge'));
export const leaveUnattended = (key: string): void => update(key, { attendant: undefined });

export function abandon(key: string): void {
  forget(key);
  drop(key);
}

addEventListener('online', retryNow);
document.addEventListener('visibilitychange', () => document.hidden || retryNow());

function nextChance(milliseconds: number): Promise<unknown> {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(milliseconds);
    signal.addEventListener('abort', resolve);
    nudges.addEventListener('nudge', resolve, { signal });
  });
}

async function sendOnce({ key, userId, errand }: Delivery, doubted: boolean): Promise<Outcome | 'signed-out' | Error> {
  try {
    // A key is one user's. With the cookie of whoever has signed in at another tab, it would book again.
    if (doubted && (await api('GET /sessions/current', {}).catch(stillOpen)).id !== userId) return 'signed-out';
    const input = { ...errand.input, key, doubted } as InputOf<Errand['route']>;
    return { result: await api(errand.route, input) };
  } catch (error) {
    if (error instanceof Queued) return { queued: error };
    if (!(error instanceof ApiProblem)) return error as Error;
    return error.problem.status === 401 ? 'signed-out' : { refusal: error };
  }
}

/** That this question was refused says nothing of the errand. */
function stillOpen(error: unknown): never {
  throw problemIn(error)?.status === 401 || error instanceof Unreachable ? error : new Unreachable();
}

async function settle({ key, errand }: Delivery, outcome: Outcome): Promise<void> {
  forget(key);
  // Should this fail, the entry stays on the page, where it can be dismissed.
  if (errand.replaces && !('refusal' in outcome)) await api('DELETE /queue/{id}', errand.replaces).catch(() => {});
  const attendant = find(key)?.attendant;
  if ('refusal' in outcome && !attendant) update(key, outcome);
  else drop(key);
  if ('queued' in outcome) showQueued(outcome.queued, errand);
  attendant?.(outcome);
  void queryClient.invalidateQueries();
  if ('result' in outcome && !attendant) (await import('./tell.js')).tell(errand, outcome.result);
}

async function deliver(delivery: Delivery, resumed: boolean): Promise<void> {
  const { key } = delivery;
  deliveries.set([...deliveries.get(), delivery]);
  const slow = setTimeout(() => update(key, { waiting: 'silence' }), SLOW);
  for (let round = 0; find(key); round++) {
    const outcome = await sendOnce(delivery, resumed || round > 0);
    clearTimeout(slow);
    if (outcome === 'signed-out') {
      // It stays on the device, for when its user is back.
      drop(key);
      return void queryClient.invalidateQueries();
    }
    if (!(outcome instanceof Error)) return settle(delivery, outcome);
    update(key, { waiting: outcome instanceof Busy ? 'busy' : 'silence' });
    await nextChance(Math.min(FIRST_PAUSE * (round + 1), LONGEST_PAUSE));
  }
}

/** It is on the device before it leaves, as the page may not live to see the answer. Gives its key. */
export function dispatch(userId: string, errand: Errand, attendant: Delivery['attendant']): string {
  const key = newKey();
  keep({ key, userId, at: Date.now(), errand });
  void deliver({ key, userId, errand, attendant }, false);
  return key;
}

/** Takes up what an earlier page left unanswered, and destroys what is anyone else's. */
export function resume(userId: string): void {
  forgetAllBut(userId);
  deliveries.set(deliveries.get().filter((each) => each.userId === userId));
  for (const { key, errand } of allKept())
    if (errand && !find(key)) void deliver({ key, userId, errand, waiting: 'silence' }, true);
}
