import type { Booking, Instant } from '@roomlog/contracts';
import type { Bookings } from '../booking/bookings.js';
import { expiryOf } from '../holds/timers.js';

/** In decisions. New bookings are packed so soon that they are still young garbage, which costs nothing to collect. */
const FRESH_EVERY = 50;
const PAST_EVERY = 200 * FRESH_EVERY;

/** The timers are found again from these. */
export const hasTimer = (booking: Booking): boolean => expiryOf(booking) !== undefined;

/** Keeps a running partition small. It changes nothing that the rules can see. */
export function putAway(state: Bookings & { readonly number: number; readonly clock: Instant }): void {
  if (state.number % FRESH_EVERY !== 0) return;
  state.bookings.packFresh(hasTimer);
  if (state.number % PAST_EVERY === 0) for (const { diary } of state.rooms.values()) diary.putAwayPast(state.clock);
}
