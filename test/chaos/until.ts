import { setTimeout as sleep } from 'node:timers/promises';

/** Resolves to whether it came true in time. */
export async function until(holds: () => boolean | Promise<boolean>, limitMs: number, paceMs = 100): Promise<boolean> {
  for (const deadline = performance.now() + limitMs; performance.now() < deadline; await sleep(paceMs)) {
    if (await holds()) return true;
  }
  return false;
}
