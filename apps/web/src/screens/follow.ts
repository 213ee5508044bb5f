import type { Display, Pulse, SitesView } from '@roomlog/contracts';
import { createParser } from 'eventsource-parser';
import { useEffect, useState } from 'react';
import { pause } from '../api/exchange.js';
import { currentSite, learnSites, leaveSite } from '../connection/sites.js';
import { fetchAsTablet, remember } from './tablet.js';

/** A site sends a pulse every ten seconds. */
const SILENCE = 25_000;
const RETRY_AFTER = 2000;

export type Link = 'live' | 'cut-off' | 'lost';

/** A tablet's own clock is often wrong, above all after a power cut. */
let skew = 0;
const siteTime = (): number => Date.now() + skew;

async function listen(stopped: AbortSignal, onLink: (link: Link) => void): Promise<void> {
  const silent = new AbortController();
  const signal = AbortSignal.any([stopped, silent.signal]);
  const watch = (): ReturnType<typeof setTimeout> => setTimeout(() => silent.abort(), SILENCE);
  let watchdog = watch();
  let [pulse, isShown] = [undefined as Pulse | undefined, false];
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === 'display') {
        remember({ display: JSON.parse(data) as Display });
        isShown = true;
      } else {
        pulse = JSON.parse(data) as Pulse;
        skew = Date.parse(pulse.now) - Date.now();
      }
      if (!pulse || !isShown) return;
      remember({ asOf: Date.parse(pulse.cutOffSince ?? pulse.now) });
      onLink(pulse.cutOffSince ? 'cut-off' : 'live');
    },
  });
  try {
    const sites = await fetchAsTablet('/sites', { signal });
    if (sites.ok) learnSites(((await sites.json()) as SitesView).urls);
    const response = await fetchAsTablet('/screen/stream', { signal });
    const reader = response.ok && response.body?.pipeThrough(new TextDecoderStream()).getReader();
    if (!reader) return;
    for (let chunk; !(chunk = await reader.read()).done;) {
      clearTimeout(watchdog);
      watchdog = watch();
      parser.feed(chunk.value);
    }
  } finally {
    clearTimeout(watchdog);
  }
}

/** Keeps the display up to date for as long as the page is open, at whichever site answers. Nothing, at first. */
export function useLink(): Link | undefined {
  const [link, setLink] = useState<Link>();
  useEffect(() => {
    const stopped = new AbortController();
    async function follow(): Promise<void> {
      while (!stopped.signal.aborted) {
        const site = currentSite();
        await listen(stopped.signal, setLink).catch(() => {});
        if (stopped.signal.aborted) return;
        setLink('lost');
        leaveSite(site);
        // After a power cut all of a hotel's tablets come back at once.
        await pause(RETRY_AFTER * (0.5 + Math.random()));
      }
    }
    void follow();
    return () => stopped.abort();
  }, []);
  return link;
}

export function useSiteTime(): number {
  const [now, setNow] = useState(siteTime);
  useEffect(() => {
    const tick = setInterval(() => setNow(siteTime()), 1000);
    return () => clearInterval(tick);
  }, []);
  return now;
}
