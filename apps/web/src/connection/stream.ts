import type { InboxReceived, NotificationView } from '@roomlog/contracts';
import { createParser } from 'eventsource-parser';
import { fetchFrom, pause } from '../api/exchange.js';
import { isCutOff } from './cut-off.js';
import { reloadAll, reloadBookings, reloadInbox, reloadSubscriptions } from './reloads.js';
import { retryAfter } from './rests.js';
import { currentSite, leaveSite, onSiteChange } from './sites.js';
import { markFresh, markStale } from './staleness.js';

/** A site sends a heartbeat every 15 seconds. */
const SILENCE = 40_000;
const RETRY_AFTER = 750;
const CUT_OFF_RETRY = 1500;
/** A stream that is replaced sooner than this is not worth a clerk's notice. */
const GRACE = 2500;

let lastHeard = Date.now();

/** Is given what has arrived, which is nothing when something may have been read. */
export type InboxListener = (received: NotificationView[]) => void;

interface Following {
  readonly path: string;
  readonly stopped: AbortSignal;
  readonly onInbox: InboxListener;
}

/** A site that is up, and has no stream to give for now. */
interface Refusal {
  readonly cutOff: boolean;
  readonly wait: number;
}

/** Follows one stream until it ends, falls silent, or the page moves to another site. */
async function listen({ path, stopped, onInbox }: Following, onLive: () => void): Promise<Refusal | void> {
  const site = currentSite();
  const dropped = new AbortController();
  const drop = (): void => dropped.abort();
  const stopWatchingSite = onSiteChange(drop);
  let watchdog = setTimeout(drop, SILENCE / 4);
  try {
    const signal = AbortSignal.any([stopped, dropped.signal]);
    const response = await fetchFrom(site, path, { signal });
    if (response.status === 429) return { cutOff: false, wait: retryAfter(response) };
    if (response.status === 503 && isCutOff(site)) return { cutOff: true, wait: CUT_OFF_RETRY };
    // A refusal is for the pages' own requests to find and explain.
    if (response.status >= 400 && response.status < 500) return await reloadAll();
    if (!response.ok || !response.body) {
      leaveSite(site);
      return response.status === 503 && site === currentSite()
        ? { cutOff: false, wait: retryAfter(response) }
        : undefined;
    }
    onLive();
    const parser = createParser({
      onEvent({ event, data }) {
        if (!event?.startsWith('inbox.')) return reloadBookings();
        reloadInbox();
        const received = event === 'inbox.received' ? (JSON.parse(data) as InboxReceived).items : [];
        // A search ends with the room that it finds.
        if (received.some(({ kind }) => kind === 'vacancy')) reloadSubscriptions();
        onInbox(received);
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
    stopWatchingSite();
    clearTimeout(watchdog);
  }
}

export async function keepListening(following: Following): Promise<void> {
  const { stopped } = following;
  let warning: ReturnType<typeof setTimeout> | undefined;
  let interrupted = false;
  function withdrawWarning(): void {
    clearTimeout(warning);
    warning = undefined;
    markFresh();
  }
  /** What is read from here on misses nothing. After an outage, that includes whatever failed to load. */
  function onLive(): void {
    if (interrupted) void reloadAll();
    else for (const reload of [reloadBookings, reloadInbox]) reload();
    following.onInbox([]);
    interrupted = false;
    withdrawWarning();
  }
  stopped.addEventListener('abort', withdrawWarning);
  while (!stopped.aborted) {
    const refusal = await listen(following, onLive);
    if (stopped.aborted) return;
    interrupted = true;
    // A site that is cut off says itself how old its answers are.
    if (refusal?.cutOff) withdrawWarning();
    else warning ??= setTimeout(() => markStale(lastHeard), GRACE);
    await pause(refusal?.wait ?? RETRY_AFTER);
  }
}
