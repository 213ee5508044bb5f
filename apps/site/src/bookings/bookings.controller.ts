import { Body, Controller, Delete, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { bookingChanges, bookingView, newBooking, scopeQuery } from '@roomlog/contracts';
import type { BookingChanges, NewBooking, ScopeQuery } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Revises, Writes } from '../http/openapi.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { BookingQueries } from './booking-queries.js';
import { Orders } from './orders.js';
import { targetOf } from './target.js';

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
  @Revises("Change a booking's time or details. If that fails, it stays as it was")
  async changeBooking(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: bookingChanges }) body: BookingChanges,
  ): Promise<AnswerBody> {
    const { request, personal } = await this.orders.toChange(await this.bookings.get(id, body.scope), body, call);
    return this.desk.ask(call, request, personal);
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
