import { Injectable } from '@nestjs/common';
import { DEFAULT_REMINDER_MINUTES, type Booking, type Instant, type Notification } from '@roomlog/contracts';
import { MINUTE, originOf } from '@roomlog/domain';
import { BookingViews, customerOf } from '../bookings/booking-views.js';
import { fromRow, type BookingRow } from '../bookings/entities.js';
import { DirectoryView } from '../directory/directory-view.js';
import { decisionKey } from '../replica/entities.js';
import { PastDecisions } from '../replica/past-decisions.js';
import { Store } from '../replica/store.js';
import type { VisitRow } from '../visits/entities.js';
import { OwnBookings } from './own-bookings.js';
import { Visitors } from './visitors.js';

const LEADS = `(SELECT value ->> 0 AS hotel, value ->> 1 AS lead FROM json_each(?1))`;
const CONFIRMED = `booking INDEXED BY booking_by_hotel WHERE hotelId = hotel AND status = 'confirmed'`;
/** The others go by their meeting's time. */
const EXPECTED = `visit WHERE hotelId = hotel AND status = 'expected' AND bookingId IS NULL`;

function originKeyOf({ id }: Booking): number {
  const { partition = 0, number = 0 } = originOf(id) ?? {};
  return decisionKey(partition, number);
}

/** A reminder is no timer of its own: it is read off the bookings as they stand when it is due. */
@Injectable()
export class Reminders {
  constructor(
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly past: PastDecisions,
    private readonly views: BookingViews,
    private readonly own: OwnBookings,
    private readonly visitors: Visitors,
  ) {}

  dueOf({ hotelId, start, status }: Booking): Instant {
    const lead = this.#leadAt(hotelId);
    return status === 'confirmed' && lead > 0 ? start - lead : Infinity;
  }

  async dueBetween(after: Instant, now: Instant): Promise<Notification[]> {
    return [...(await this.#ofBookings(after, now)), ...(await this.#ofVisits(after, now))];
  }

  async #ofVisits(after: Instant, now: Instant): Promise<Notification[]> {
    const isDue = (table: string): string =>
      `${table}.start > max(?2 + lead, ?3) AND ${table}.start <= ?3 + lead AND listedAt < ${table}.start - lead`;
    const rows = await this.store.read<VisitRow & { at: Instant }>(
      `SELECT visit.*, start - lead AS at FROM ${LEADS} CROSS JOIN ${EXPECTED} AND "end" > ?3 AND ${isDue('visit')}
       UNION ALL SELECT visit.*, booking.start - lead FROM ${LEADS} CROSS JOIN booking INDEXED BY booking_by_hotel CROSS JOIN visit
       WHERE booking.hotelId = hotel AND booking.status = 'confirmed' AND bookingId = booking.id
         AND visit.status = 'expected' AND ${isDue('booking')}`,
      [this.#leads(), after, now],
    );
    return this.visitors.addressed(rows.map(({ at, ...visit }) => ({ visit, at, news: 'due' })));
  }

  async #ofBookings(after: Instant, now: Instant): Promise<Notification[]> {
    const rows = await this.store.read<BookingRow>(
      `SELECT booking.* FROM ${LEADS} CROSS JOIN ${CONFIRMED} AND start > max(?2 + lead, ?3) AND start <= ?3 + lead`,
      [this.#leads(), after, now],
    );
    // Their people have never heard of Roomlog, and the system that they came from may remind them too.
    const bookings = rows.map(fromRow).filter(({ via, desk }) => via !== 'import' && !desk);
    const origins = await this.past.withKeys(bookings.map(originKeyOf));
    const values = await this.views.valuesOf(bookings);
    return bookings.flatMap((booking) => {
      const { id: about, hotelId } = booking;
      const at = this.dueOf(booking);
      // It would come on the heels of the confirmation.
      if ((origins.get(originKeyOf(booking))?.at ?? 0) >= at) return [];
      const told = this.own.byMail(booking, values, !booking.bookedFor && Boolean(customerOf(booking, values)));
      return told.map((addressee) => ({ ...addressee, kind: 'reminder' as const, at, hotelId, about }));
    });
  }

  async nextAfter(now: Instant): Promise<Instant> {
    const [row] = await this.store.read<{ due: number | null }>(
      `SELECT min(due) AS due FROM (
         SELECT (SELECT start FROM ${CONFIRMED} AND start > ?2 + lead ORDER BY start LIMIT 1) - lead AS due FROM ${LEADS}
         UNION ALL SELECT (SELECT min(start) FROM ${EXPECTED} AND "end" > ?2 + lead AND start > ?2 + lead) - lead FROM ${LEADS})`,
      [this.#leads(), now],
    );
    return row?.due ?? Infinity;
  }

  #leadAt(hotelId: string): number {
    return (this.directory.state.hotels.get(hotelId)?.reminderMinutes ?? DEFAULT_REMINDER_MINUTES) * MINUTE;
  }

  #leads(): string {
    const leads = Array.from(this.directory.state.hotels.keys(), (id) => [id, this.#leadAt(id)] as const);
    return JSON.stringify(leads.filter(([, lead]) => lead > 0));
  }
}
