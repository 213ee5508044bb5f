import { useCurrentSite } from './sites.js';
import { Store, useStore } from './store.js';

/** The sites that are cut off from the log, with when each was last in step, by this device's clock. */
const since = new Store<Readonly<Record<string, number | undefined>>>({});

/** Ages are whole seconds, and answers take time. */
const JITTER = 5000;

/** Every answer of a site that is cut off has its age. A failure without one may be a proxy's, and tells nothing. */
export function noteAge(site: string, { headers, status }: Response): void {
  const age = headers.get('Roomlog-Age');
  const known = since.get()[site];
  if (age === null) {
    if (known !== undefined && status < 500) since.set({ ...since.get(), [site]: undefined });
    return;
  }
  const inStep = Date.now() - Number(age) * 1000;
  if (known === undefined || Math.abs(inStep - known) > JITTER) since.set({ ...since.get(), [site]: inStep });
}

export const isCutOff = (site: string): boolean => since.get()[site] !== undefined;

/** Nothing, while the site that serves this page is in step. */
export function useCutOffSince(): number | undefined {
  return useStore(since)[useCurrentSite()];
}
