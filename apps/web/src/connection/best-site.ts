import { useEffect } from 'react';
import { fetchFrom } from '../api/exchange.js';
import { isCutOff, useCutOffSince } from './cut-off.js';
import { currentSite, knownSites, moveTo, useCurrentSite } from './sites.js';

const LOOK_EVERY = 5000;

/** A site that can confirm beats one that can only queue, and among equals the page's own wins. */
const rankOf = (site: string): number => (isCutOff(site) ? 0 : 2) + (site === location.origin ? 1 : 0);

/** The request carries this page's position and session, so a site that is up but behind does not pass. */
async function moveIfBetter(site: string): Promise<void> {
  const signal = AbortSignal.timeout(LOOK_EVERY);
  const response = await fetchFrom(site, '/sessions/current', { signal }).catch(() => undefined);
  if (response?.ok && rankOf(site) > rankOf(currentSite())) moveTo(site);
}

/** Looks for a better site in the background, as those that a broken link hides would keep a request waiting. */
export function useBestSite(): void {
  const site = useCurrentSite();
  const cutOff = useCutOffSince() !== undefined;
  useEffect(() => {
    if (site === location.origin && !cutOff) return;
    function look(): void {
      for (const other of cutOff ? knownSites() : [location.origin]) if (other !== site) void moveIfBetter(other);
    }
    if (cutOff) look();
    const timer = setInterval(look, LOOK_EVERY);
    return () => clearInterval(timer);
  }, [site, cutOff]);
}
