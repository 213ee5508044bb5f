import { useSyncExternalStore } from 'react';

const STORED = 'roomlog.sites';

/** Kept, so that an installed app finds another site even when it starts while its own is down. */
let others: string[] = JSON.parse(localStorage.getItem(STORED) ?? '[]') as string[];
let current = location.origin;
const listeners = new Set<() => void>();

/** The origin that requests go to. */
export function currentSite(): string {
  return current;
}

export function onSiteChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useCurrentSite(): string {
  return useSyncExternalStore(onSiteChange, currentSite);
}

export function siteCount(): number {
  return others.length + 1;
}

export function learnSites(urls: readonly string[]): void {
  // The other sites would refuse a page that came from an address that is not on the list.
  others = urls.includes(location.origin) ? urls.filter((url) => url !== location.origin) : [];
  localStorage.setItem(STORED, JSON.stringify(others));
}

export function moveTo(site: string): void {
  if (site === current) return;
  current = site;
  for (const listener of listeners) listener();
}

/** Moves on to the next site, unless another request has already done so. */
export function leaveSite(failed: string): void {
  const sites = [location.origin, ...others];
  if (failed === current) moveTo(sites[(sites.indexOf(current) + 1) % sites.length] ?? location.origin);
}
