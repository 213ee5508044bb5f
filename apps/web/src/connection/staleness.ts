import { Store, useStore } from './store.js';

/** While the stream is lost, the time at which a site was last heard from. */
const staleSince = new Store<number | undefined>(undefined);

export function markStale(lastHeard: number): void {
  staleSince.set(staleSince.get() ?? lastHeard);
}

export function markFresh(): void {
  staleSince.set(undefined);
}

/** Nothing, while the page is live. */
export function useStaleSince(): number | undefined {
  return useStore(staleSince);
}
