import { useSyncExternalStore } from 'react';

let staleSince: number | undefined;
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function set(since: number | undefined): void {
  staleSince = since;
  for (const listener of listeners) listener();
}

export function isStale(): boolean {
  return staleSince !== undefined;
}

export function markStale(lastHeard: number): void {
  set(staleSince ?? lastHeard);
}

export function markFresh(): void {
  set(undefined);
}

/** While the live connection is lost: when a site was last heard from. */
export function useStaleSince(): number | undefined {
  return useSyncExternalStore(subscribe, () => staleSince);
}
