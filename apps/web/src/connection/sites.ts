const STORED = 'roomlog.sites';

/** Kept, so that an installed app finds another site even when it starts while its own is down. */
let others: string[] = JSON.parse(localStorage.getItem(STORED) ?? '[]') as string[];
let current = location.origin;

export function currentSite(): string {
  return current;
}

export function siteCount(): number {
  return others.length + 1;
}

export function learnSites(urls: readonly string[]): void {
  others = urls.filter((url) => url !== location.origin);
  localStorage.setItem(STORED, JSON.stringify(others));
}

/** Moves on to the next site, unless another request has already done so. */
export function leaveSite(failed: string): void {
  const sites = [location.origin, ...others];
  if (failed === current) current = sites[(sites.indexOf(current) + 1) % sites.length] ?? location.origin;
}
