import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { bookingChanges, bookingToPreview, preview } from '@roomlog/contracts';
import type { BookingChanges, BookingToPreview, Preview, ProblemView, RequestOf } from '@roomlog/contracts';
import { instantNear, isOpen, isSeriesEvent } from '@roomlog/domain';
import { Access, TheCall, type Call } from '../access/access.js';
import { Rehearsal, type Known } from '../availability/rehearsal.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Gives } from '../http/openapi.js';
import { Explanations } from '../requests/explanations.js';
import { formatPeriod, formatTime } from '../time/hotel-time.js';
import { BookingQueries } from './booking-queries.js';
import { writtenBy } from './booking-replies.js';
import { Orders } from './orders.js';

@ApiTags('Bookings')
@Controller('bookings')
export class PreviewController {
  constructor(
    private readonly orders: Orders,
    private readonly bookings: BookingQueries,
    private readonly rehearsal: Rehearsal,
    private readonly explanations: Explanations,
    private readonly directory: DirectoryView,
  ) {}

  @Post('preview')
  @Access('book')
  @Gives('What a booking or a series would be told now, date by date. Nothing is booked', preview)
  async previewBooking(
    @TheCall() call: Call,
    @Body({ schema: bookingToPreview }) body: BookingToPreview,
  ): Promise<Preview> {
    return this.#preview((await this.orders.toBook(body, call)).request, call);
  }

  @Post(':id/preview')
  @Access('book')
  @Gives('What a change would be told now, date by date. Nothing is changed', preview)
  async previewChange(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: bookingChanges }) body: BookingChanges,
  ): Promise<Preview> {
    const named = await this.bookings.get(id, body.scope);
    const { request } = await this.orders.toChange(named, body, call);
    return this.#preview(request, call, named.whole ?? { occurrences: [named.booking] });
  }

  async #preview(request: RequestOf<'BookRoom' | 'ChangeBooking'>, { caller }: Call, known?: Known): Promise<Preview> {
    const outcome = this.rehearsal.decide(request, caller.id, known);
    const refusal = outcome.status === 'refused' ? outcome.refusal : undefined;
    const problem = refusal
      ? ((await this.explanations.problemOf(refusal, request, caller.id)).body as ProblemView)
      : null;
    // The dates that would pass are shown beside those that stand in their way.
    const blocked = refusal?.reason === 'series-blocked' ? refusal : undefined;
    const passing = blocked ? this.rehearsal.decide({ ...request, skipBlocked: true }, caller.id, known) : outcome;
    const events = passing.status === 'accepted' ? passing.events : [];
    const { series, skipped = blocked } = events.find(isSeriesEvent) ?? {};
    const written = writtenBy(request, events);
    const zone = this.directory.zoneOf(this.directory.state.rooms.get(request.roomId)?.hotelId ?? '');
    return {
      problem,
      dates: written.filter(isOpen).map((each) => ({ ...formatPeriod(each, zone), status: each.status })),
      blocked: skipped ? this.explanations.blockedDates(skipped, request.roomId) : { count: 0, dates: [] },
      dropped: written.filter((each) => !isOpen(each)).map((each) => ({ id: each.id, ...formatPeriod(each, zone) })),
      horizon: series?.horizon === undefined ? null : formatTime(instantNear(series.horizon, zone), zone),
    };
  }
}
