import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import {
  bookingNotice,
  bookingsQuery,
  bookingView,
  changesQuery,
  pageOf,
  pageQuery,
  windowChanges,
} from '@roomlog/contracts';
import type {
  BookingNotice,
  BookingsQuery,
  BookingView,
  ChangesQuery,
  Page,
  PageQuery,
  WindowChanges,
} from '@roomlog/contracts';
import { eventsOf, isBookingEvent } from '@roomlog/domain';
import { Access, TheCall, type Call } from '../access/access.js';
import { sightOf } from '../access/privacy.js';
import type { Caller } from '../access/caller.js';
import { visiblePartsOf } from '../gatherings/parts.js';
import { Gives } from '../http/openapi.js';
import { invalid } from '../http/problem.js';
import { notFound } from '../requests/refusals.js';
import { BookingQueries, type Named } from './booking-queries.js';
import { BookingReplies } from './booking-replies.js';
import { ListedBookings } from './listed-bookings.js';
import { hiddenIf, isPrivateNow, Notices } from './notices.js';
import { TimeTravel } from './past/time-travel.js';

@ApiTags('Bookings')
@Controller('bookings')
export class HistoryController {
  constructor(
    private readonly listed: ListedBookings,
    private readonly bookings: BookingQueries,
    private readonly notices: Notices,
    private readonly replies: BookingReplies,
    private readonly past: TimeTravel,
  ) {}

  @Get()
  @Access('view')
  @Gives(
    'The bookings that overlap a period, in start order: now, or as they stood at a past moment',
    pageOf(bookingView),
  )
  listBookings(
    @TheCall() { caller }: Call,
    @Query({ schema: bookingsQuery }) query: BookingsQuery,
  ): Promise<Page<BookingView>> {
    return this.listed.page(query, caller);
  }

  @Get('changes')
  @Access('view')
  @Gives('When and how a period changed: the steps of each booking that has ever been in it', pageOf(windowChanges))
  async listChanges(
    @TheCall() { caller }: Call,
    @Query({ schema: changesQuery }) query: ChangesQuery,
  ): Promise<Page<WindowChanges>> {
    await this.listed.checkPlaces(query, caller);
    return this.past.changes(query, caller);
  }

  @Get(':id')
  @Access('view')
  @Gives("One booking or series, with its version as the ETag. An event's id gives its first part", bookingView)
  async getBooking(@TheCall() call: Call, @Param('id') id: string): Promise<BookingView> {
    return this.replies.asItStands(await this.#visible(id, call.caller), call);
  }

  @Get(':id/history')
  @Access('view')
  @Gives('Who did what to a booking, when and from which site, oldest first', pageOf(bookingNotice))
  async getBookingHistory(
    @TheCall() { caller }: Call,
    @Param('id') id: string,
    @Query({ schema: pageQuery }) { cursor = '0', limit }: PageQuery,
  ): Promise<Page<BookingNotice>> {
    if (!/^\d{1,9}$/.test(cursor)) throw invalid({ field: 'cursor', message: 'must be the "next" of an earlier page' });
    const { booking } = await this.#visible(id, caller);
    const after = Number(cursor);
    const decisions = await this.bookings.decisionsOn(booking.id, after, limit);
    const steps = decisions
      .flatMap((decision) =>
        eventsOf(decision)
          .filter(isBookingEvent)
          .filter((event) => event.booking.id === booking.id && event.booking.version > after)
          .map((event) => ({ event: hiddenIf(booking.private, event), decision })),
      )
      .toSorted((a, b) => a.event.booking.version - b.event.booking.version)
      .slice(0, limit);
    const values = await this.notices.valuesOf(steps);
    const items = steps.map((step) => this.notices.noticeOf(step, values, sightOf(caller, step.event.booking)));
    const reached = items.at(-1)?.version ?? booking.version;
    return { items, next: reached < booking.version ? String(reached) : null };
  }

  async #visible(id: string, caller: Caller): Promise<Named> {
    const named = await this.bookings.find(id);
    if (!named) throw notFound('booking', id);
    if ('gathering' in named) {
      const { first } = visiblePartsOf(named, caller);
      return { id: first.id, booking: first };
    }
    caller.require('view', named.booking.hotelId);
    return { ...named, booking: { ...named.booking, private: isPrivateNow(named.booking) } };
  }
}
