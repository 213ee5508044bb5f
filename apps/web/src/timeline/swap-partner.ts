import type { BookingView } from '@roomlog/contracts';
import { isSwappable } from '../history/next-steps.js';
import type { Place } from './board.js';
import { onlyAsks } from './claims.js';
import { overlap } from './period.js';
import type { Rights } from './rights.js';

/** The booking that another would be dropped onto, if it is alone there and the user may move it too. */
export function swapPartnerOf(
  booking: BookingView,
  place: Place,
  others: readonly BookingView[],
  rights: Rights,
): BookingView | undefined {
  if (place.roomId === booking.roomId) return undefined;
  const [met, ...more] = others.filter(
    (other) => other.roomId === place.roomId && !onlyAsks(other) && overlap(other, place),
  );
  return met && more.length === 0 && isSwappable(met) && rights.gripsOf(met).includes('whole') ? met : undefined;
}
