import { Injectable } from '@nestjs/common';
import type { Booking, BookingRequest, BookingView, DraftClosedView, Event, Obstacles } from '@roomlog/contracts';
import { firstOf, instantNear, isBookingEvent, isSeriesEvent, unpack } from '@roomlog/domain';
import type { Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { PersonalRow } from '../replica/entities.js';
import { Explanations } from '../requests/explanations.js';
import { formatPeriod, formatTime } from '../time/hotel-time.js';
import { BookingQueries, type Named, type WholeSeries } from './booking-queries.js';
import { BookingViews } from './booking-views.js';

/** The bookings that a write was for, as it left them. Its other events closed a draft, or were offers to others. */
export function writtenBy(request: BookingRequest, events: readonly Event[]): Booking[] {
  const seriesId = events.find(isSeriesEvent)?.series.id;
  const named = 'bookingId' in request ? request.bookingId : undefined;
  const written = new Map<string, Booking>();
  for (const event of unpack(events)) {
    if (!isBookingEvent(event)) continue;
    const { booking } = event;
    const isMeant = seriesId ? booking.seriesId === seriesId : named ? booking.id === named : booking.version === 1;
    if (isMeant) written.set(booking.id, booking);
  }
  return [...written.values()].toSorted((a, b) => a.start - b.start);
}

/** Answers with a booking, or with a series. */
@Injectable()
export class BookingReplies {
  constructor(
    private readonly directory: DirectoryView,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
    private readonly explanations: Explanations,
  ) {}

  async to(
    request: BookingRequest,
    events: readonly Event[],
    call: Call,
    atHand?: PersonalRow,
  ): Promise<BookingView | DraftClosedView> {
    const occurrences = writtenBy(request, events);
    const booking = firstOf(occurrences);
    if (!booking) {
      // Such as cancelling twice, which changes nothing.
      return 'bookingId' in request
        ? this.asItStands(await this.bookings.get(request.bookingId), call)
        : { status: 'abandoned' };
    }
    const planned = events.find(isSeriesEvent);
    const view = await this.#viewOf(booking, call, atHand);
    return tagged(planned ? this.#asSeries(view, { ...planned, occurrences }, planned.skipped) : view, call);
  }

  async asItStands({ booking, whole }: Named, call: Call): Promise<BookingView> {
    const view = await this.#viewOf(booking, call);
    return tagged(whole ? this.#asSeries(view, whole) : view, call);
  }

  async #viewOf(booking: Booking, { caller }: Call, atHand?: PersonalRow): Promise<BookingView> {
    return this.views.viewOf(booking, await this.views.valuesOf([booking], [atHand]), caller);
  }

  #asSeries(first: BookingView, { series, occurrences }: Omit<WholeSeries, 'zone'>, skipped?: Obstacles): BookingView {
    const { id, version, rrule, horizon, roomId } = series;
    const zone = this.directory.zoneOf(series.hotelId);
    return {
      ...first,
      id,
      version,
      series: {
        rrule,
        horizon: horizon === undefined ? null : formatTime(instantNear(horizon, zone), zone),
        occurrences: occurrences.map((each) => ({ id: each.id, ...formatPeriod(each, zone), status: each.status })),
        skipped: skipped && this.explanations.blockedDates(skipped, roomId),
      },
    };
  }
}

function tagged(view: BookingView, { reply }: Call): BookingView {
  void reply.header('etag', `"${view.version}"`);
  return view;
}
