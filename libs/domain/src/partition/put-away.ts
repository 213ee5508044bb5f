import type { Instant } from '@roomlog/contracts';
import type { Bookings } from '../booking/bookings.js';

/** The newest bookings are the likeliest to be changed, and stay at hand. */
export const AT_HAND = 4000;
/** In decisions. */
const BOOKINGS_EVERY = 100;
const PAST_EVERY = 100 * BOOKINGS_EVERY;

/** Keeps a running partition small. It changes nothing that the rules can see. */
export function putAway(state: Bookings & { readonly number: number; readonly clock: Instant }): void {
  if (state.number % BOOKINGS_EVERY !== 0) return;
  state.bookings.packAllBut(AT_HAND);
  if (state.number % PAST_EVERY === 0) for (const { diary } of state.rooms.values()) diary.putAwayPast(state.clock);
}
