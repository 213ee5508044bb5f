import { knownSites, useCurrentSite } from '../connection/sites.js';
import { Store, useStore } from '../connection/store.js';

const STORED = 'roomlog.queues';
const REMEMBERED = 30 * 24 * 60 * 60_000;

const stored = (): Record<string, number> => JSON.parse(localStorage.getItem(STORED) ?? '{}') as Record<string, number>;

/** When each site last queued a request from this device. */
const holders = new Store(stored());

export function noteHolder(site: string): void {
  holders.set({ ...stored(), [site]: Date.now() });
  localStorage.setItem(STORED, JSON.stringify(holders.get()));
}

/** A queue is one site's own, so it is read there, whichever site serves the rest of the page. */
export function useHolders(): string[] {
  const [current, used] = [useCurrentSite(), useStore(holders)];
  const holds = (site: string): boolean => Date.now() - (used[site] ?? 0) < REMEMBERED;
  return [...new Set([location.origin, current, ...knownSites().filter(holds)])];
}
