import { Injectable } from '@nestjs/common';
import type { Booking, Visit, VisitView } from '@roomlog/contracts';
import { BookingQueries } from '../bookings/booking-queries.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { PersonalRow } from '../replica/entities.js';
import { PersonalValues } from '../replica/personal-values.js';
import { QueuedVisits } from '../roll-call/queued-visits.js';
import { formatPeriod, formatTime } from '../time/hotel-time.js';
import { passOf } from './visitor-pass.js';

export const ENDED = new Set<Booking['status']>(['cancelled', 'declined', 'expired']);

/** A visit follows its meeting. */
export function asItStands(visit: Visit, meeting: Booking | undefined): Visit {
  if (!meeting) return visit;
  const status = visit.status === 'expected' && ENDED.has(meeting.status) ? 'cancelled' : visit.status;
  return { ...visit, start: meeting.start, end: meeting.end, status };
}

@Injectable()
export class VisitViews {
  constructor(
    private readonly directory: DirectoryView,
    private readonly bookings: BookingQueries,
    private readonly values: PersonalValues,
    private readonly queued: QueuedVisits,
  ) {}

  async viewOf(visit: Visit, atHand?: PersonalRow): Promise<VisitView> {
    return (await this.viewsOf([visit], atHand))[0] as VisitView;
  }

  /** For those who may see them. */
  async viewsOf(visits: readonly Visit[], atHand?: PersonalRow): Promise<VisitView[]> {
    const [values, bookings] = await Promise.all([
      this.values.read(
        visits.map(({ value }) => value),
        [atHand],
      ),
      this.bookings.withIds(visits.flatMap(({ bookingId }) => bookingId ?? [])),
    ]);
    const meetings = new Map(bookings.map((booking) => [booking.id, booking]));
    return visits.map((stored) => {
      const meeting = meetings.get(stored.bookingId ?? '');
      const visit = asItStands(stored, meeting);
      const { id, hotelId, bookingId, hostId, status, version, arrivedAt, leftAt } = visit;
      const zone = this.directory.zoneOf(hotelId);
      return {
        id,
        hotelId,
        visitor: (values.get(visit.value) ?? this.queued.valueOf(visit))?.visitor ?? null,
        host: hostId ? this.directory.nameOf(hostId) : undefined,
        listedBy: this.directory.nameOf(visit.listedBy),
        bookingId,
        roomId: meeting?.roomId,
        ...formatPeriod(visit, zone),
        status,
        version,
        arrivedAt: arrivedAt ? formatTime(arrivedAt, zone) : undefined,
        leftAt: leftAt ? formatTime(leftAt, zone) : undefined,
        pass: passOf(this.directory, id),
      };
    });
  }
}
