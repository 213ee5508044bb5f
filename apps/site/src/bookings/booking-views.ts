import { Injectable } from '@nestjs/common';
import type { Booking, BookingEvent, BookingNotice, BookingView, Decision, NoticeType } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import { sightOf } from '../access/privacy.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { PersonalRow } from '../replica/entities.js';
import { PersonalValues, type Values } from '../replica/personal-values.js';
import { formatPeriod, formatTime } from '../time/hotel-time.js';

const NOTICE_TYPES: Record<BookingEvent['type'], NoticeType> = {
  RoomBooked: 'booking.confirmed',
  BookingChanged: 'booking.changed',
  BookingCancelled: 'booking.cancelled',
};

/** A past event under today's privacy: making a booking private hides its earlier steps too. */
export function hiddenIf(isPrivate: boolean, event: BookingEvent): BookingEvent {
  return isPrivate ? { ...event, booking: { ...event.booking, private: true } } : event;
}

/** Every booking that leaves the site passes through here, and so through the privacy filter. */
@Injectable()
export class BookingViews {
  constructor(
    private readonly directory: DirectoryView,
    private readonly values: PersonalValues,
  ) {}

  valuesOf(bookings: readonly Booking[], atHand?: readonly (PersonalRow | undefined)[]): Promise<Values> {
    const ids: string[] = [];
    for (const { values } of bookings) ids.push(values.title, values.customer);
    return this.values.read(ids, atHand);
  }

  viewOf(booking: Booking, values: Values, caller: Caller): BookingView {
    const sight = sightOf(caller, booking);
    const open = sight === 'meeting' || sight === 'all';
    const zone = this.directory.zoneOf(booking.hotelId);
    return {
      id: booking.id,
      roomId: booking.roomId,
      hotelId: booking.hotelId,
      start: formatTime(booking.start, zone),
      end: formatTime(booking.end, zone),
      status: booking.status,
      version: booking.version,
      private: booking.private,
      title: (open && values.get(booking.values.title)?.title) || null,
      customer: (sight === 'all' && values.get(booking.values.customer)?.customer) || null,
      bookedBy: open ? this.directory.nameOf(booking.bookedBy) : null,
    };
  }

  noticeOf(event: BookingEvent, { at, command }: Decision, values: Values, caller: Caller): BookingNotice {
    const { id: bookingId, ...view } = this.viewOf(event.booking, values, caller);
    const zone = this.directory.zoneOf(view.hotelId);
    return {
      type: NOTICE_TYPES[event.type],
      bookingId,
      ...view,
      was: event.type === 'BookingChanged' ? formatPeriod(event.was, zone) : undefined,
      at: formatTime(at, zone),
      site: command?.site ?? 'aggregator',
      actor: command && view.bookedBy ? this.directory.nameOf(command.actor) : null,
    };
  }
}
