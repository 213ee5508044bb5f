import { Store, useStore } from './store.js';

const STORED = 'roomlog.sites';

/** Kept, so that an installed app finds another site even when it starts while its own is down. */
let others: string[] = JSON.parse(localStorage.getItem(STORED) ?? '[]') as string[];
const current = new Store(location.origin);

/** The origin that requests go to. */
export const currentSite = current.get;
export const onSiteChange = current.subscribe;
export const useCurrentSite = (): string => useStore(current);

/** The page's own comes first. */
export const knownSites = (): string[] => [location.origin, ...others];

export function learnSites(urls: readonly string[]): void {
  // The other sites would refuse a page that came from an address that is not on the list.
  others = urls.includes(location.origin) ? urls.filter((url) => url !== location.origin) : [];
  localStorage.setItem(STORED, JSON.stringify(others));
}

export function moveTo(site: string): void {
  current.set(site);
}

/** Moves on to the next site, unless another request has already done so. */
export function leaveSite(failed: string): void {
  const sites = knownSites();
  if (failed === currentSite()) moveTo(sites[(sites.indexOf(failed) + 1) % sites.length] ?? location.origin);
}
