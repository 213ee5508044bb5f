import type { Booking } from '@roomlog/contracts';
import type { Caller } from './caller.js';

/**
 * The one privacy filter. `nothing` is for other hotels' staff, `slot` shows the room as taken, `meeting` adds the
 * title and who booked it, and `all` adds the customer.
 */
export type Sight = 'nothing' | 'slot' | 'meeting' | 'all';

export function sightOf(caller: Caller, booking: Pick<Booking, 'hotelId' | 'bookedBy' | 'private'>): Sight {
  if (!caller.may('view', booking.hotelId)) return 'nothing';
  if (booking.bookedBy === caller.id || caller.may('serve', booking.hotelId)) return 'all';
  return booking.private ? 'slot' : 'meeting';
}
