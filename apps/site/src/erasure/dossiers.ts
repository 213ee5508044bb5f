import { Injectable } from '@nestjs/common';
import type { Booking, DataSubject, Dossier, Notification } from '@roomlog/contracts';
import { originOf } from '@roomlog/domain';
import { BookingViews } from '../bookings/booking-views.js';
import { fromRow, type BookingRow } from '../bookings/entities.js';
import { isWithin } from '../bookings/selection.js';
import { DirectoryView } from '../directory/directory-view.js';
import { visitIdOf } from '../replica/safe.js';
import { Store } from '../replica/store.js';
import { Addresses } from '../subscriptions/addresses.js';
import { Subscriptions } from '../subscriptions/subscriptions.js';
import { formatTime } from '../time/hotel-time.js';
import { VisitQueries } from '../visits/visit-queries.js';
import { VisitViews } from '../visits/visit-views.js';
import { personIn, type Held } from './records.js';
import { isFault, type Traces } from './traces.js';

const LISTED = 'IN (SELECT value FROM json_each(?))';

export const ofBookings = (values: readonly Held[]): Held[] => values.filter(({ about }) => originOf(about));

/** All that is held on a person, in a form that can be handed to them. It names no other customer. */
@Injectable()
export class Dossiers {
  constructor(
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly views: BookingViews,
    private readonly addresses: Addresses,
    private readonly subscriptions: Subscriptions,
    private readonly visits: VisitQueries,
    private readonly visitViews: VisitViews,
  ) {}

  async of({ userId = '' }: DataSubject, { naming, related, mentions }: Traces): Promise<Dossier> {
    const user = this.directory.state.users.get(userId);
    const own = new Map(naming.map(({ id, value }) => [id, value.customer]));
    const entries = ofBookings([...naming, ...related]);
    const bookings = await this.#bookings(entries, userId);
    const values = await this.views.valuesOf(bookings);
    const listed = new Set(entries.map(({ id }) => id));
    const subscribed = related.flatMap(({ about, value }) =>
      value.subscription ? { id: about, terms: value.subscription } : [],
    );
    const owners = new Map(
      (await this.subscriptions.withIds(subscribed.map(({ id }) => id))).map((each) => [each.id, each.userId]),
    );
    const guests = naming
      .flatMap(({ value }) => personIn(value)?.email || [])
      .map((email) => this.addresses.guestAt(email));
    return {
      exportedAt: new Date().toISOString(),
      user: user && this.directory.viewOf(user),
      bookings: bookings.flatMap((booking) => {
        const { title, customer } = booking.values;
        const isTheirs =
          listed.has(title) || listed.has(customer) || [booking.bookedBy, booking.bookedFor].includes(userId);
        return isTheirs
          ? { ...this.views.viewAt(booking, values, 'meeting'), customer: own.get(customer) ?? null }
          : [];
      }),
      entries: entries.map(({ id, about, value }) => ({ bookingId: about, ...value, customer: own.get(id) })),
      subscriptions: subscribed.map(({ id, terms }) => {
        const owner = owners.get(id) ?? '';
        // Another's can name other customers, and hold a webhook's key.
        return { id, userId: owner, terms: owner === userId ? terms : undefined };
      }),
      visits: await this.#visits(naming),
      faults: related.flatMap(({ about, value }) => (isFault(about) ? { faultId: about, note: value.note ?? '' } : [])),
      mails: await this.#mails([userId, ...guests]),
      mentions: mentions.map(({ about, value }) => ({ bookingId: about, ...value, customer: undefined })),
    };
  }

  async #bookings(entries: readonly Held[], userId: string): Promise<Booking[]> {
    const ofUser = `UNION SELECT * FROM booking WHERE ?2 IN (bookedBy, bookedFor) AND status NOT IN ('draft', 'abandoned')`;
    const rows = await this.store.read<BookingRow>(
      `SELECT booking.* FROM (SELECT DISTINCT value AS about FROM json_each(?1) WHERE ?2 NOT NULL) CROSS JOIN booking
       WHERE ${isWithin('id', 'about')} ${userId ? ofUser : ''} ORDER BY start, id`,
      [JSON.stringify(entries.map(({ about }) => about)), userId],
    );
    return rows.map(fromRow);
  }

  /** Once for each way in which they were entered. */
  async #visits(naming: readonly Held[]): Promise<Dossier['visits']> {
    const visits = await this.visits.withIds(naming.flatMap(({ about }) => visitIdOf(about) ?? []));
    const views = new Map((await this.visitViews.viewsOf(visits)).map((view) => [view.id, view]));
    return naming.flatMap(({ about, value: { visitor } }) => {
      const view = views.get(visitIdOf(about) ?? '');
      if (!view || !visitor) return [];
      const { id, hotelId, start, end, status, arrivedAt, leftAt } = view;
      return { id, hotelId, visitor, start, end, status, arrivedAt, leftAt };
    });
  }

  async #mails(recipients: readonly string[]): Promise<Dossier['mails']> {
    const rows = await this.store.read<{ notification: string; status: string }>(
      `SELECT notification, status FROM delivery WHERE recipient ${LISTED} AND notification ->> 'channel' = 'mail' ORDER BY turn`,
      [JSON.stringify(recipients)],
    );
    return rows.map(({ notification, status }) => {
      const { at, hotelId, kind, about } = JSON.parse(notification) as Notification;
      return { at: formatTime(at, this.directory.zoneOf(hotelId)), kind, about, status };
    });
  }
}
