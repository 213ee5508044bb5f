import { Injectable } from '@nestjs/common';
import type { BookingRequest, Event, RelocationView } from '@roomlog/contracts';
import { isBookingEvent, unpack } from '@roomlog/domain';
import type { Call } from '../access/access.js';
import { BookingViews } from '../bookings/booking-views.js';
import type { PersonalRow } from '../replica/entities.js';

export function isRelocation(request: BookingRequest): boolean {
  return request.type === 'RelocateBookings' || (request.type === 'BookRoom' && request.displaces !== undefined);
}

@Injectable()
export class RelocationReplies {
  constructor(private readonly views: BookingViews) {}

  /** The other events closed a draft, or were offers to those on a waitlist. */
  async to(events: readonly Event[], { caller }: Call, atHand?: PersonalRow): Promise<RelocationView> {
    const steps = unpack(events).filter(isBookingEvent);
    const moved = steps.filter(({ type }) => type === 'Relocated').map(({ booking }) => booking);
    const newcomer = steps.find(({ booking }) => booking.version === 1)?.booking;
    const values = await this.views.valuesOf(newcomer ? [newcomer, ...moved] : moved, [atHand]);
    return {
      booking: newcomer ? this.views.viewOf(newcomer, values, caller) : null,
      moved: moved.map((booking) => this.views.viewOf(booking, values, caller)),
    };
  }
}
