import { useDocumentVisibility } from '@mantine/hooks';
import type { BookingNotice } from '@roomlog/contracts';
import { createParser } from 'eventsource-parser';
import { useEffect } from 'react';
import { fetchFrom } from '../api/exchange.js';
import { queryClient } from '../api/queries.js';
import { bookmarkOf, setBookmark } from './bookmarks.js';
import { useRelocationNews } from './relocation-news.js';
import { currentSite, leaveSite, onSiteChange } from './sites.js';
import { markFresh, markStale } from './staleness.js';

/** A site sends a heartbeat every 15 seconds. */
const SILENCE = 40_000;
const RETRY_AFTER = 750;
/** A stream that is replaced sooner than this is not worth a clerk's notice. */
const GRACE = 2500;
/** A burst of bookings, such as a series, causes one reload of what is on screen. */
const GATHER = 200;
/** The routes whose answers a booking can change. */
const FOLLOWS_BOOKINGS = /^GET \/(bookings|approvals|conflicts|availability(?!\/closed))/;

let reloading: Promise<unknown> = Promise.resolve();
let reloadQueued = false;

/** One reload at a time, or a steady stream of bookings would cancel each before it had finished. */
function reloadBookings(): void {
  if (reloadQueued) return;
  reloadQueued = true;
  reloading = reloading.then(async () => {
    await new Promise((resolve) => setTimeout(resolve, GATHER));
    reloadQueued = false;
    await queryClient.invalidateQueries({ predicate: ({ queryKey }) => FOLLOWS_BOOKINGS.test(String(queryKey[0])) });
  });
}

/** But for a plan that the user is reading, and will apply as it stands. */
function reloadAll(): Promise<void> {
  return queryClient.invalidateQueries({ predicate: ({ meta, state }) => !(meta?.['staysAsRead'] && state.data) });
}

let lastHeard = Date.now();

interface Following {
  readonly hotelId: string | undefined;
  readonly stopped: AbortSignal;
  readonly onNotice: (notice: BookingNotice) => void;
}

/** Follows one stream until it ends, falls silent, or the page moves to another site. */
async function listen({ hotelId, stopped, onNotice }: Following, onLive: () => void): Promise<void> {
  const site = currentSite();
  const dropped = new AbortController();
  const drop = (): void => dropped.abort();
  const stopWatchingSite = onSiteChange(drop);
  const stream = hotelId ? `/stream?hotelId=${hotelId}` : '/stream';
  let seen = bookmarkOf(stream);
  let watchdog = setTimeout(drop, SILENCE / 4);
  try {
    const signal = AbortSignal.any([stopped, dropped.signal]);
    const response = await fetchFrom(site, stream, { signal, headers: seen ? { 'Last-Event-ID': seen } : {} });
    seen = response.ok ? (response.headers.get('Roomlog-Position') ?? undefined) : undefined;
    // A refusal is for the pages' own requests to find and explain.
    if (response.status >= 400 && response.status < 500) return await reloadAll();
    if (!response.ok || !response.body) return leaveSite(site);
    onLive();
    const parser = createParser({
      onEvent({ id, data }) {
        seen = id;
        reloadBookings();
        onNotice(JSON.parse(data) as BookingNotice);
      },
    });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(drop, SILENCE);
      lastHeard = Date.now();
      parser.feed(chunk.value);
    }
  } catch {
    if (!stopped.aborted) leaveSite(site);
  } finally {
    setBookmark(stream, seen);
    stopWatchingSite();
    clearTimeout(watchdog);
  }
}

async function keepListening(following: Following): Promise<void> {
  const { stopped } = following;
  let warning: ReturnType<typeof setTimeout> | undefined;
  function withdrawWarning(): void {
    clearTimeout(warning);
    warning = undefined;
    markFresh(stopped);
  }
  /** What is read from here on misses nothing. After an outage, that includes whatever failed to load. */
  function onLive(): void {
    if (warning) void reloadAll();
    else reloadBookings();
    withdrawWarning();
  }
  stopped.addEventListener('abort', withdrawWarning);
  while (!stopped.aborted) {
    await listen(following, onLive);
    if (stopped.aborted) return;
    warning ??= setTimeout(() => markStale(stopped, lastHeard), GRACE);
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}

/** Keeps the bookings on screen up to date, for a hotel or for all of the user's. */
export function useLiveBookings(hotelId: string | undefined, enabled = true): void {
  // A browser allows a site only six connections, so hidden tabs give theirs up.
  const visible = useDocumentVisibility() === 'visible';
  const onNotice = useRelocationNews();
  useEffect(() => {
    const stopped = new AbortController();
    if (enabled && visible) void keepListening({ hotelId, stopped: stopped.signal, onNotice });
    return () => stopped.abort();
  }, [hotelId, enabled, visible, onNotice]);
}
