import { useSyncExternalStore } from 'react';

/** While the stream is lost, the time at which a site was last heard from. */
let staleSince: number | undefined;
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function markStale(lastHeard: number): void {
  staleSince ??= lastHeard;
  for (const listener of listeners) listener();
}

export function markFresh(): void {
  staleSince = undefined;
  for (const listener of listeners) listener();
}

/** Nothing, while the page is live. */
export function useStaleSince(): number | undefined {
  return useSyncExternalStore(subscribe, () => staleSince);
}
