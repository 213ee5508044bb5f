import { Body, Controller, Delete, Get, Param, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { eventChanges, eventOptions, eventPreview, eventToPreview, eventView, newEvent } from '@roomlog/contracts';
import type {
  EventChanges,
  EventOptions,
  EventPreview,
  EventToPreview,
  EventView,
  NewEvent,
  ProblemView,
} from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Rehearsal } from '../availability/rehearsal.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { Gives, Revises, Writes } from '../http/openapi.js';
import { Desk } from '../requests/desk.js';
import { Explanations } from '../requests/explanations.js';
import type { AnswerBody } from '../requests/replies.js';
import { GatheringOrders } from './gathering-orders.js';
import { GatheringReplies } from './gathering-replies.js';

type Step = 'CancelBooking' | 'ConfirmHold' | 'RestoreBooking';

const Options = (): ParameterDecorator => Body({ schema: eventOptions.default({}) });

@ApiTags('Events')
@Controller('events')
export class GatheringsController {
  constructor(
    private readonly desk: Desk,
    private readonly orders: GatheringOrders,
    private readonly bookings: BookingQueries,
    private readonly replies: GatheringReplies,
    private readonly rehearsal: Rehearsal,
    private readonly explanations: Explanations,
  ) {}

  @Post()
  @Access('book')
  @Writes('Book or hold several rooms and times, in any hotels: all of them or none', eventView, 201)
  async bookEvent(@TheCall() call: Call, @Body({ schema: newEvent }) body: NewEvent): Promise<AnswerBody> {
    const { request, personal } = await this.orders.toBook(body, call);
    return this.desk.ask(call, request, personal);
  }

  @Post('preview')
  @Access('book')
  @Gives('What an event would be told now, part by part. Nothing is booked', eventPreview)
  async previewEvent(
    @TheCall() call: Call,
    @Body({ schema: eventToPreview }) body: EventToPreview,
  ): Promise<EventPreview> {
    const { request } = await this.orders.toBook(body, call);
    const outcome = this.rehearsal.decide(request, call.caller.id);
    if (outcome.status === 'accepted') return { problem: null, blocked: [] };
    const problem = (await this.explanations.problemOf(outcome.refusal, request, call.caller.id)).body as ProblemView;
    return { problem, blocked: problem.dates ?? [] };
  }

  @Get(':id')
  @Access('view')
  @Gives('One event with its parts, and its version as the ETag', eventView)
  async getEvent(@TheCall() call: Call, @Param('id') id: string): Promise<EventView> {
    return this.replies.viewOf(await this.bookings.getEvent(id), call);
  }

  @Patch(':id')
  @Access('book')
  @Revises("Change an event's details, or shift all of its parts. If that fails, it stays as it was", eventView)
  async changeEvent(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: eventChanges }) body: EventChanges,
  ): Promise<AnswerBody> {
    const { request, personal } = await this.orders.toChange(await this.bookings.getEvent(id), body, call);
    return this.desk.ask(call, request, personal);
  }

  @Delete(':id')
  @Access('book')
  @Revises('Cancel every part of an event that has not begun', eventView)
  deleteEvent(@TheCall() call: Call, @Param('id') id: string): Promise<AnswerBody> {
    return this.#take(call, id, 'CancelBooking', {});
  }

  @Post(':id/cancel')
  @Access('book')
  @Revises('Cancel an event, as DELETE does, with room for an override', eventView)
  cancelEvent(@TheCall() call: Call, @Param('id') id: string, @Options() options: EventOptions): Promise<AnswerBody> {
    return this.#take(call, id, 'CancelBooking', options);
  }

  @Post(':id/confirm')
  @Access('book')
  @Revises('Confirm every part of a held event', eventView)
  confirmEvent(@TheCall() call: Call, @Param('id') id: string, @Options() options: EventOptions): Promise<AnswerBody> {
    return this.#take(call, id, 'ConfirmHold', options);
  }

  @Post(':id/restore')
  @Access('book')
  @Revises('Bring a cancelled event back, if all of its slots are still free', eventView)
  restoreEvent(@TheCall() call: Call, @Param('id') id: string, @Options() options: EventOptions): Promise<AnswerBody> {
    return this.#take(call, id, 'RestoreBooking', options);
  }

  async #take(call: Call, id: string, type: Step, options: EventOptions): Promise<AnswerBody> {
    const target = this.orders.targetOf(await this.bookings.getEvent(id), call, options);
    return this.desk.ask(call, { type, ...target }, { reason: options.overrideReason });
  }
}
