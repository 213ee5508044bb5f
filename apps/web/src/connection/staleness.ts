import { useSyncExternalStore } from 'react';

/** The streams that are lost, each with the time at which a site was last heard from. */
const lost = new Map<object, number>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function markStale(stream: object, lastHeard: number): void {
  if (!lost.has(stream)) lost.set(stream, lastHeard);
  for (const listener of listeners) listener();
}

export function markFresh(stream: object): void {
  lost.delete(stream);
  for (const listener of listeners) listener();
}

/** Nothing, while the page is live. */
export function useStaleSince(): number | undefined {
  return useSyncExternalStore(subscribe, () => (lost.size > 0 ? Math.min(...lost.values()) : undefined));
}
