import type { BookingView } from '@roomlog/contracts';
import { minutesBetween } from '../time/wall-clock.js';
import { later, overlap, type Period } from './period.js';

/** What the timeline reads: all that has a room, or asks for one. */
const CLAIMING = new Set(['confirmed', 'held', 'no-show', 'draft', 'requested', 'waiting']);
export const CLAIMS = [...CLAIMING].join();
export const isClaim = ({ status }: BookingView): boolean => CLAIMING.has(status);

export const onlyAsks = ({ status }: BookingView): boolean => status === 'requested' || status === 'waiting';

/** One's own draft is in nobody's way but others'. */
export const isDraftOf = (userId: string, { status, bookedBy }: BookingView): boolean =>
  status === 'draft' && bookedBy?.id === userId;

/** Claims whose times run into each other. */
export interface Run extends Period {
  readonly entries: readonly [BookingView, ...BookingView[]];
}

export function runsOf(entries: readonly BookingView[]): Run[] {
  const runs: Run[] = [];
  for (const entry of entries.toSorted((one, other) => minutesBetween(other.start, one.start))) {
    const last = runs.at(-1);
    if (last && overlap(last, entry))
      runs.splice(-1, 1, { start: last.start, end: later(last.end, entry.end), entries: [...last.entries, entry] });
    else runs.push({ start: entry.start, end: entry.end, entries: [entry] });
  }
  return runs;
}
