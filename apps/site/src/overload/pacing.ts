import { setImmediate as nextTurn } from 'node:timers/promises';

/** In milliseconds. */
const LONGEST_TURN = 5;

/** For work on the request thread: await it between steps, and other requests get their turns. */
export function pacing(deadline?: AbortSignal): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < LONGEST_TURN) return;
    await nextTurn();
    deadline?.throwIfAborted();
    since = performance.now();
  };
}
