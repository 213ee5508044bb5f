import { Injectable } from '@nestjs/common';
import { eventOf, uidOf, type BookedEvent, type CalendarMessage, type Imprint } from '@roomlog/calendar';
import type { Booking, BookingNotice, BookingStatus, BookingView } from '@roomlog/contracts';
import { numberOf, wallTimeOf, wholeIdOf } from '@roomlog/domain';
import { isAtLeast, sightOf } from '../access/privacy.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews, customerOf } from '../bookings/booking-views.js';
import { DirectoryView } from '../directory/directory-view.js';
import { imprintOf } from '../feeds/imprint.js';
import type { Contents } from '../notifications/contents.js';
import { PersonalValues, type Values } from '../replica/personal-values.js';
import { Addresses } from '../subscriptions/addresses.js';
import { programmeEvent } from './programme-event.js';
import { seriesEvents } from './series-events.js';

const STANDING = new Set<BookingStatus>(['confirmed', 'held', 'requested', 'waiting']);

interface Entry {
  readonly sequence: number;
  /** None, once nothing is left of it. */
  readonly events: readonly BookedEvent[];
}

/**
 * What a letter about one's own booking does to one's calendar. Each tells all of its booking, series or event, so it
 * is right whichever letters before it were lost or left unopened.
 */
@Injectable()
export class Invitations {
  constructor(
    private readonly directory: DirectoryView,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
    private readonly values: PersonalValues,
    private readonly addresses: Addresses,
  ) {}

  async with({ notification, view: { notice } }: Contents): Promise<CalendarMessage | undefined> {
    const { to, subscriptionId } = notification;
    if (!notice || subscriptionId) return undefined;
    // Staff get no letter of their own changes for a customer, so an entry in their calendar would go stale.
    if (notice.customer && this.directory.viewer(to)?.may('serve', notice.hotelId)) return undefined;
    const [today] = await this.bookings.withIds([notice.bookingId]);
    if (today?.via === 'calendar') return undefined;

    const imprint = imprintOf(this.directory);
    const id = wholeIdOf(notice.bookingId);
    const step = eventOf(viewIn(notice), imprint);
    const { sequence, events } =
      id === notice.bookingId
        ? { sequence: step.sequence, events: STANDING.has(notice.status) ? [step] : [] }
        : await this.#whole(id, to, imprint);
    const shared = { uid: uidOf(id, imprint.installation), sequence, roomlog: { 'booking-id': id } };
    if (events.length === 0) return { method: 'CANCEL', events: [{ ...step, ...shared, status: 'cancelled' }] };
    return { method: 'REQUEST', events: events.map((event) => ({ ...event, ...shared })) };
  }

  /** As it stands today, which may be after the letter's step. */
  async #whole(id: string, to: string, imprint: Imprint): Promise<Entry> {
    const series = await this.bookings.series(id);
    const event = series ? undefined : await this.bookings.gathering(id);
    const all = series?.occurrences ?? event?.parts ?? [];
    // No date is ever removed, and each step raises the version of one.
    const sequence = all.reduce((sum, { version }) => sum + version, -1);
    const values = await this.views.valuesOf(all);
    const theirs = all.filter((booking) => STANDING.has(booking.status) && this.#isFor(to, booking, values));
    const viewOf = (booking: Booking): BookingView => this.views.viewAt(booking, values, 'meeting');
    if (theirs.length === 0) return { sequence, events: [] };
    if (!series) {
      const titleValue = event?.gathering.titleValue ?? '';
      const title = (await this.values.read([titleValue])).get(titleValue)?.title;
      return { sequence, events: programmeEvent(theirs.map(viewOf), title, imprint) };
    }
    const dates = theirs.map((booking) => ({
      planned: series.series.planned[numberOf(booking) - 1] ?? wallTimeOf(booking.start, series.zone),
      event: eventOf(viewOf(booking), imprint),
    }));
    return { sequence, events: seriesEvents(series.series, dates, series.zone) };
  }

  /** One date can have another organiser, or another customer. */
  #isFor(to: string, booking: Booking, values: Values): boolean {
    const user = this.directory.viewer(to);
    if (user) return (booking.bookedFor ?? booking.bookedBy) === to && isAtLeast(sightOf(user, booking), 'meeting');
    const address = customerOf(booking, values)?.email;
    return address ? this.addresses.guestAt(address) === to : false;
  }
}

/** The internal note goes into no mail. */
const viewIn = ({ bookingId: id, ...notice }: BookingNotice): BookingView => ({ ...notice, id, note: undefined });
