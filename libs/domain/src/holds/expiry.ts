import type { Instant } from '@roomlog/contracts';
import type { Worksheet } from '../booking/worksheet.js';
import type { Expiry } from '../reservations/reservations.js';
import { expiryOf, type Timers } from './timers.js';

/** A timer cannot be refused, so this many of the largest bookings must fit into one decision beside its offers. */
export const TOGETHER = 16;

export function dueTogether(timers: Timers, roomId: string, now: Instant): string[] {
  const ids: string[] = [];
  for (const timer of timers.inOrder()) {
    if (timer.due > now || timer.roomId !== roomId || ids.length === TOGETHER) break;
    ids.push(timer.bookingId);
  }
  return ids;
}

/** One that was confirmed while this waited for its rooms is left alone. */
export function expire(sheet: Worksheet, { bookingIds }: Expiry): void {
  for (const id of bookingIds) {
    const booking = sheet.ledger.booking(id);
    if (!booking || (expiryOf(booking) ?? Infinity) > sheet.now) continue;
    if (booking.status === 'draft') sheet.advance('DraftClosed', booking, { status: 'abandoned' });
    else sheet.advance('BookingExpired', booking, { status: 'expired' });
  }
}
