import type { BookingStatus, BookingView, Instant, Period } from '@roomlog/contracts';
import type { Participant } from '../reading/invitation.js';

/** A VEVENT that is yet to be written. Every string is text. */
export interface CalendarEvent extends Partial<Period> {
  readonly uid: string;
  readonly sequence: number;
  /** DTSTAMP: when it was written. */
  readonly stamp: Instant;
  readonly title?: string;
  readonly description?: string;
  readonly location?: string;
  readonly status?: 'confirmed' | 'tentative' | 'cancelled';
  readonly private?: boolean;
  /** It does not make its reader look busy. */
  readonly transparent?: boolean;
  readonly url?: string;
  /** Of a reply: why. */
  readonly comment?: string;
  readonly organizer?: Participant;
  readonly attendees?: readonly Participant[];
  /** The X-ROOMLOG-* properties, by the rest of their name in lower case. */
  readonly roomlog?: Readonly<Record<string, string | undefined>>;
  /** It is a series, which follows the clocks of this IANA zone. All other times are written in UTC. */
  readonly repeats?: {
    /** Without its end, which is the start of its last date: `until`. */
    readonly rrule: string;
    readonly until: Instant;
    readonly zone: string;
    readonly exdates: readonly Instant[];
  };
  /** It is one date of a series: where the rule has it. */
  readonly recurrenceId?: Instant;
  /** And all the dates after that one. */
  readonly andFuture?: boolean;
  /** Of a reply about whole days: the zone in which its times are midnights. */
  readonly allDayIn?: string;
}

export type BookedEvent = CalendarEvent & Period;

export interface Imprint {
  /** What sets this installation's UIDs apart from any other's, for ever. */
  readonly installation: string;
  readonly stamp: Instant;
  readonly roomName: (roomId: string) => string;
}

const STATUSES: Record<BookingStatus, CalendarEvent['status']> = {
  confirmed: 'confirmed',
  'no-show': 'confirmed',
  held: 'tentative',
  requested: 'tentative',
  waiting: 'tentative',
  draft: 'tentative',
  cancelled: 'cancelled',
  declined: 'cancelled',
  expired: 'cancelled',
  abandoned: 'cancelled',
};

/** Of a booking, a date, a series or an event. Their ids outlast every move and restore. */
export const uidOf = (id: string, installation: string): string => `${id}@${installation}.roomlog.invalid`;

/** It takes a view, so it can tell no more than the privacy filter has let through. It never tells of the customer. */
export function eventOf(booking: BookingView, { installation, stamp, roomName }: Imprint): BookedEvent {
  const { id, roomId, hotelId, status } = booking;
  return {
    uid: uidOf(id, installation),
    sequence: booking.version - 1,
    stamp,
    start: Date.parse(booking.start),
    end: Date.parse(booking.end),
    title: booking.title ?? 'Taken',
    description: booking.note,
    location: roomName(roomId),
    status: STATUSES[status],
    private: booking.private,
    roomlog: { 'booking-id': id, 'room-id': roomId, 'hotel-id': hotelId, status },
  };
}
