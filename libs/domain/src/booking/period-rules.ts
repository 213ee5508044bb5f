import type { Instant, Period, Refusal } from '@roomlog/contracts';
import { slotOf, type Calendar, type Entry } from './calendar.js';

const MINUTE = 60_000;
export const LONGEST_BOOKING = 366 * 24 * 60 * MINUTE;

/** Guests who walk in at five past ten are booked from ten. */
export const LATE_START = 15 * MINUTE;

export interface Claim extends Period {
  readonly mayBackdate?: boolean;
  /** The booking as it stands, if this is a change. */
  readonly replacing?: Entry;
}

export function isInThePast({ start, end, mayBackdate, replacing }: Claim, now: Instant): boolean {
  if (mayBackdate) return false;
  // A meeting that is running keeps its start when it is extended or ended early.
  if (start === replacing?.start) return end < now - LATE_START;
  return start < now - LATE_START || end <= now;
}

/** The one check for every way of taking a room. */
export function checkClaim(calendar: Calendar, claim: Claim, now: Instant): Refusal | undefined {
  if (claim.end <= claim.start) return { reason: 'empty-period' };
  if (claim.end - claim.start > LONGEST_BOOKING) return { reason: 'too-long' };
  if (isInThePast(claim, now)) return { reason: 'in-the-past' };
  const winner = calendar.clash(claim, claim.replacing?.id);
  return winner && { reason: 'room-taken', winner: slotOf(winner) };
}
