import type { Booking, Event, Instant } from '@roomlog/contracts';
import type { Bookings } from '../booking/bookings.js';
import { askingOf, Worksheet } from '../booking/worksheet.js';
import type { Context } from '../outcome.js';
import { pack } from '../series/packing.js';
import { MAX_WAITING, offerFreedTime } from '../waitlist/waitlist.js';
import type { Timers } from './timers.js';

/** Expiries and offers. A timer cannot be refused, so this many of the largest bookings must fit into one decision. */
export const MOST_STEPS = MAX_WAITING + 8;

/** When the partition next has something to do by itself, and in which room. */
export function nextTimer({ timers: { next }, unreviewed }: Bookings): { due: Instant; roomId: string } | undefined {
  if (unreviewed.size > 0) for (const roomId of unreviewed) return { due: 0, roomId };
  return next && { due: next.due, roomId: next.booking.roomId };
}

/** What the next timer does. An offer runs from now, not from when it was due, or an outage would use it up. */
export function expire(state: Bookings, roomId: string, context: Context): Event[] {
  const room = state.rooms.get(roomId);
  if (!room) return [];
  const sheet = new Worksheet(room, context, askingOf({ type: 'Tick', roomId }, context));
  for (const booking of dueTogether(state.timers, roomId, context.now, MOST_STEPS - room.diary.waitlist.size)) {
    if (booking.status === 'draft') sheet.advance('DraftClosed', booking, { status: 'abandoned' });
    else sheet.advance('BookingExpired', booking, { status: 'expired' });
  }
  offerFreedTime(sheet);
  return pack(sheet.events);
}

function dueTogether(timers: Timers, roomId: string, now: Instant, most: number): Booking[] {
  const bookings: Booking[] = [];
  for (const { due, booking } of timers.inOrder()) {
    if (due > now || booking.roomId !== roomId || bookings.length === most) break;
    bookings.push(booking);
  }
  return bookings;
}
