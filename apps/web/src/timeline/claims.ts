import type { BookingView } from '@roomlog/contracts';
import { later, overlap, type Period } from './period.js';

/** What the timeline reads: all that has a room, or asks for one. */
export const CLAIMS = 'live,draft,requested,waiting';

export const onlyAsks = ({ status }: BookingView): boolean => status === 'requested' || status === 'waiting';

/** One's own draft is in nobody's way but others'. */
export const isDraftOf = (userId: string, { status, bookedBy }: BookingView): boolean =>
  status === 'draft' && bookedBy?.id === userId;

/** Requests and waitlist entries whose times run into each other. */
export interface Queue extends Period {
  readonly entries: readonly [BookingView, ...BookingView[]];
}

/** The entries come in the order of their starts. */
export function queuesOf(entries: readonly BookingView[]): Queue[] {
  const queues: Queue[] = [];
  for (const entry of entries) {
    const last = queues.at(-1);
    if (last && overlap(last, entry))
      queues.splice(-1, 1, { start: last.start, end: later(last.end, entry.end), entries: [...last.entries, entry] });
    else queues.push({ start: entry.start, end: entry.end, entries: [entry] });
  }
  return queues;
}
