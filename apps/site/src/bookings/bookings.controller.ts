import { Body, Controller, Delete, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { bookingChanges, bookingView, newBooking, scopeQuery, swap } from '@roomlog/contracts';
import type { BookingChanges, NewBooking, ScopeQuery, Swap } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Revises, Writes } from '../http/openapi.js';
import { Desk } from '../requests/desk.js';
import { problemOf } from '../requests/refusals.js';
import type { AnswerBody } from '../requests/replies.js';
import { BookingQueries } from './booking-queries.js';
import { Orders } from './orders.js';
import { requireRightsOver, targetOf } from './target.js';

@ApiTags('Bookings')
@Controller('bookings')
export class BookingsController {
  constructor(
    private readonly desk: Desk,
    private readonly orders: Orders,
    private readonly bookings: BookingQueries,
  ) {}

  @Post()
  @Access('book')
  @Writes(
    'Book a room, once or as a series. If an earlier request holds it, the answer is 409 with alternatives',
    bookingView,
    201,
  )
  async bookRoom(@TheCall() call: Call, @Body({ schema: newBooking }) body: NewBooking): Promise<AnswerBody> {
    const { request, personal } = await this.orders.toBook(body, call);
    return this.desk.ask(call, request, personal);
  }

  @Patch(':id')
  @Access('book')
  @Revises("Change a booking's time, room or details. If that fails, it stays as it was")
  async changeBooking(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: bookingChanges }) body: BookingChanges,
  ): Promise<AnswerBody> {
    const { request, personal } = await this.orders.toChange(await this.bookings.get(id, body.scope), body, call);
    return this.desk.ask(call, request, personal);
  }

  @Post(':id/swap')
  @Access('book')
  @Revises("Give each of two bookings the other's room. If either cannot have it, both stay")
  async swapRooms(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: swap }) { with: otherId, withVersion, overrideReason }: Swap,
  ): Promise<AnswerBody> {
    const target = targetOf(await this.bookings.get(id), call, { overrideReason });
    const { booking, whole } = await this.bookings.get(otherId);
    requireRightsOver([booking], call.caller);
    if (whole) throw problemOf({ reason: 'names-a-series' });
    const other = { bookingId: booking.id, roomId: booking.roomId, ifVersion: withVersion };
    return this.desk.ask(call, { type: 'SwapRooms', ...target, other }, { reason: overrideReason });
  }

  @Delete(':id')
  @Access('book')
  @Revises('Cancel a booking')
  async cancelBooking(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Query({ schema: scopeQuery }) { scope }: ScopeQuery,
  ): Promise<AnswerBody> {
    const target = targetOf(await this.bookings.get(id, scope), call, { scope });
    return this.desk.ask(call, { type: 'CancelBooking', ...target, scope });
  }
}
