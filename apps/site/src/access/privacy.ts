import type { Booking } from '@roomlog/contracts';
import type { Caller } from './caller.js';

/**
 * The one privacy filter. `nothing` is for other hotels' staff, `slot` shows the room as taken, `meeting` adds the
 * title and who booked it, and `all` adds the customer, the note and the terms.
 */
export type Sight = 'nothing' | 'slot' | 'meeting' | 'all';

export function isOwn(caller: Caller, { bookedBy, bookedFor }: Pick<Booking, 'bookedBy' | 'bookedFor'>): boolean {
  return bookedBy === caller.id || bookedFor === caller.id;
}

export function sightOf(
  caller: Caller,
  booking: Pick<Booking, 'hotelId' | 'bookedBy' | 'bookedFor' | 'private'>,
): Sight {
  if (!caller.may('view', booking.hotelId)) return 'nothing';
  if (isOwn(caller, booking) || caller.may('serve', booking.hotelId)) return 'all';
  return booking.private ? 'slot' : 'meeting';
}
