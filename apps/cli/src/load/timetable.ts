import { ANSWER_TIMEOUT_MS } from './site-client.js';
import type { Tally } from './tally.js';
import type { Share } from './workload.js';

/** When requests are due. Its moments are those of `performance.now()`. */
export interface Timetable {
  /** How long a caller rests after a request that was not decided, so that an outage is not met with a storm. */
  readonly backOff: number;
  /** Takes the next request, if it is due, and gives the moment from which its latency counts. */
  take(now: number): number | undefined;
  /** How long until there is more to take, or undefined if there never will be. */
  wait(now: number): number | undefined;
}

export interface Term {
  readonly began: number;
  readonly seconds: number;
  /** Once it aborts, nothing more is sent. */
  readonly stop: AbortSignal;
}

/** A request is due whenever a caller is free. A stall then delays only the few that it finds in flight. */
export function flatOut({ began, seconds, stop }: Term): Timetable {
  const isOver = (now: number): boolean => stop.aborted || now >= began + seconds * 1000;
  return {
    backOff: 100,
    take: (now) => (isOver(now) ? undefined : now),
    wait: (now) => (isOver(now) ? undefined : 0),
  };
}

/**
 * Requests are due by the clock, and the producers take turns. One that finds no caller free waits, even past the end,
 * and its wait is part of its latency.
 */
export function fixedRate(rate: number, { began, seconds, stop }: Term, share: Share, tally: Tally): Timetable {
  const all = rate * seconds;
  let next = share.index;
  const dueAt = (request: number): number => began + (Math.min(request, all) * 1000) / rate;
  return {
    backOff: 0,
    take(now) {
      while (!stop.aborted && next < all && dueAt(next) <= now) {
        const due = dueAt(next);
        next += share.of;
        if (now - due < ANSWER_TIMEOUT_MS) return due;
        tally.other('never sent');
      }
      return undefined;
    },
    wait: (now) => (stop.aborted || (next >= all && now >= dueAt(all)) ? undefined : Math.max(0, dueAt(next) - now)),
  };
}
