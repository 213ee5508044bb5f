import type { BookingView } from '@roomlog/contracts';
import type { Acknowledged } from './tally.js';

export type Listed = Pick<BookingView, 'id' | 'roomId' | 'start' | 'end'>;

export interface Check {
  readonly listed: number;
  readonly overlapping: number;
  /** Acknowledged, but not listed in that room at that time. */
  readonly missing: number;
  /** The first few faults, in words. */
  readonly examples: readonly string[];
}

const EXAMPLES = 5;

/** Compares what a site lists with what callers were told. It may list more: an undecided request can still win. */
export async function check(
  acknowledged: readonly Acknowledged[],
  pages: AsyncIterable<readonly Listed[]> | Iterable<readonly Listed[]>,
): Promise<Check> {
  const listed: Acknowledged[] = [];
  for await (const page of pages) {
    for (const { id, roomId, start, end } of page) {
      listed.push({ id, roomId, start: Date.parse(start), end: Date.parse(end) });
    }
  }
  const overlapping = overlaps(listed);
  const missing = losses(acknowledged, listed);
  const examples = [...overlapping.slice(0, EXAMPLES), ...missing.slice(0, EXAMPLES)];
  return { listed: listed.length, overlapping: overlapping.length, missing: missing.length, examples };
}

function overlaps(listed: readonly Acknowledged[]): string[] {
  const faults: string[] = [];
  const lastToEnd = new Map<string, Acknowledged>();
  for (const booking of listed.toSorted((a, b) => a.start - b.start)) {
    const earlier = lastToEnd.get(booking.roomId);
    if (earlier && booking.start < earlier.end)
      faults.push(`${booking.id} overlaps ${earlier.id} in ${booking.roomId}`);
    if (!earlier || booking.end > earlier.end) lastToEnd.set(booking.roomId, booking);
  }
  return faults;
}

function losses(acknowledged: readonly Acknowledged[], listed: readonly Acknowledged[]): string[] {
  const faults: string[] = [];
  const unclaimed = new Map(listed.map((booking) => [booking.id, booking]));
  for (const { id, roomId, start, end } of acknowledged) {
    const found = unclaimed.get(id);
    // Claimed once only, or two callers who were given the same booking would both pass.
    if (found?.roomId === roomId && found.start === start && found.end === end) unclaimed.delete(id);
    else faults.push(`${id} was acknowledged in ${roomId} at ${new Date(start).toISOString()}, but is not there`);
  }
  return faults;
}
