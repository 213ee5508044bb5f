import type { Booking } from '@roomlog/contracts';
import { firstOf, numberOf } from '@roomlog/domain';
import type { Caller } from '../access/caller.js';
import type { WholeGathering } from '../bookings/booking-queries.js';
import { Problem } from '../http/problem.js';

export function inStartOrder(parts: readonly Booking[]): Booking[] {
  return parts.toSorted((a, b) => a.start - b.start || numberOf(a) - numberOf(b));
}

/** Those at the hotels where the caller has a role, and the one among them that stands for the event. */
export function visiblePartsOf(event: WholeGathering, caller: Caller): { parts: Booking[]; first: Booking } {
  const parts = event.parts.filter(({ hotelId }) => caller.may('view', hotelId));
  const first = firstOf(parts);
  if (!first) throw new Problem(403, 'forbidden', 'This needs a role at one of the hotels of this event.');
  return { parts, first };
}
