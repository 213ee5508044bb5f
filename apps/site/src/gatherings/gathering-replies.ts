import { Injectable } from '@nestjs/common';
import type { BookingRequest, Event, EventView } from '@roomlog/contracts';
import { isBookingEvent, isGatheringEvent, unpack } from '@roomlog/domain';
import type { Call } from '../access/access.js';
import { sightOf } from '../access/privacy.js';
import { BookingQueries, type WholeGathering } from '../bookings/booking-queries.js';
import { BookingViews, valueIdsOf } from '../bookings/booking-views.js';
import type { PersonalRow } from '../replica/entities.js';
import { PersonalValues } from '../replica/personal-values.js';
import { inStartOrder, visiblePartsOf } from './parts.js';

/** Answers with an event. */
@Injectable()
export class GatheringReplies {
  constructor(
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
    private readonly values: PersonalValues,
  ) {}

  /** Gives nothing if the write was not for a whole event. */
  async to(
    request: BookingRequest,
    events: readonly Event[],
    call: Call,
    atHand?: PersonalRow,
  ): Promise<EventView | undefined> {
    const written = events.find(isGatheringEvent)?.gathering;
    if (!written && events.length > 0) return undefined;
    // A write leaves out the parts that it does not change, and cancelling twice changes none.
    const today = 'bookingId' in request ? await this.bookings.gathering(request.bookingId) : undefined;
    const gathering = written ?? today?.gathering;
    if (!gathering) return undefined;
    const parts = new Map(today?.parts.map((part) => [part.id, part]));
    for (const { booking } of unpack(events).filter(isBookingEvent))
      if (booking.eventId === gathering.id) parts.set(booking.id, booking);
    return this.viewOf({ gathering, parts: inStartOrder([...parts.values()]) }, call, atHand);
  }

  async viewOf(event: WholeGathering, { caller, reply }: Call, atHand?: PersonalRow): Promise<EventView> {
    const { id, version, titleValue } = event.gathering;
    const { parts, first } = visiblePartsOf(event, caller);
    const values = await this.values.read([...new Set([titleValue, ...valueIdsOf(parts)])], [atHand]);
    // A part that was made public under a title of its own does not give the event's away.
    const open = parts.filter((part) => sightOf(caller, part) !== 'slot');
    const seesTitle =
      open.some((part) => sightOf(caller, part) === 'all' || !part.own?.includes('title')) ||
      !event.parts.some((part) => part.private);
    void reply.header('etag', `"${version}"`);
    return {
      id,
      version,
      title: (seesTitle && values.get(titleValue)?.title) || null,
      status: parts.some(({ status }) => status === 'held') ? 'held' : first.status,
      parts: parts.map((part) => this.views.viewOf(part, values, caller)),
    };
  }
}
