import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { approval, declining, extension, stepOptions } from '@roomlog/contracts';
import type { Approval, BookingRequest, Declining, Extension, StepOptions } from '@roomlog/contracts';
import { z } from 'zod';
import { Access, TheCall, type Call } from '../access/access.js';
import { Revises } from '../http/openapi.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { BookingQueries } from './booking-queries.js';
import { targetOf } from './target.js';

type Untargeted<Request> = Request extends { bookingId: string } ? Omit<Request, 'roomId' | 'bookingId'> : never;
type Step = Untargeted<BookingRequest> & { overrideReason?: string; reason?: string };

/** Most steps need no body. */
const Options = (): ParameterDecorator => Body({ schema: stepOptions.default({}) });
const NoOptions = (): ParameterDecorator => Body({ schema: z.strictObject({}).default({}) });

@ApiTags('Bookings')
@Controller('bookings/:id')
export class StepsController {
  constructor(
    private readonly desk: Desk,
    private readonly bookings: BookingQueries,
  ) {}

  @Post('cancel')
  @Access('book')
  @Revises('Cancel a booking, as DELETE does, with room for an override')
  cancel(@TheCall() call: Call, @Param('id') id: string, @Options() options: StepOptions): Promise<AnswerBody> {
    return this.#take(call, id, { type: 'CancelBooking', ...options });
  }

  @Post('restore')
  @Access('book')
  @Revises('Bring a cancelled booking back, if its slot is still free')
  restore(@TheCall() call: Call, @Param('id') id: string, @Options() options: StepOptions): Promise<AnswerBody> {
    return this.#take(call, id, { type: 'RestoreBooking', ...options });
  }

  @Post('confirm')
  @Access('book')
  @Revises('Confirm a hold, or accept an offer from the waitlist')
  confirm(@TheCall() call: Call, @Param('id') id: string, @Options() options: StepOptions): Promise<AnswerBody> {
    return this.#take(call, id, { type: 'ConfirmHold', ...options });
  }

  @Post('approve')
  @Access('manage')
  @Revises('Approve a request')
  approve(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: approval.default({}) }) options: Approval,
  ): Promise<AnswerBody> {
    return this.#take(call, id, { type: 'ApproveRequest', ...options });
  }

  @Post('decline')
  @Access('manage')
  @Revises('Decline a request')
  decline(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: declining.default({}) }) options: Declining,
  ): Promise<AnswerBody> {
    return this.#take(call, id, { type: 'DeclineRequest', ...options, withReason: options.reason ? true : undefined });
  }

  @Post('check-in')
  @Access('book')
  @Revises('Say that the meeting has arrived')
  checkIn(@TheCall() call: Call, @Param('id') id: string, @NoOptions() options: object): Promise<AnswerBody> {
    return this.#take(call, id, { type: 'CheckIn', ...options });
  }

  @Post('extend')
  @Access('book')
  @Revises('Keep the room for longer')
  extend(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: extension }) options: Extension,
  ): Promise<AnswerBody> {
    return this.#take(call, id, { type: 'ExtendBooking', ...options });
  }

  @Post('end')
  @Access('book')
  @Revises('End a running meeting now, and free the room')
  endEarly(@TheCall() call: Call, @Param('id') id: string, @NoOptions() options: object): Promise<AnswerBody> {
    return this.#take(call, id, { type: 'EndEarly', ...options });
  }

  async #take(call: Call, id: string, { overrideReason, reason = overrideReason, ...step }: Step): Promise<AnswerBody> {
    const scope = 'scope' in step ? step.scope : undefined;
    const named = await this.bookings.get(id, scope);
    if (step.type === 'ApproveRequest' || step.type === 'DeclineRequest')
      call.caller.require('manage', named.booking.hotelId);
    return this.desk.ask(call, { ...step, ...targetOf(named, call, { scope, overrideReason }) }, { reason });
  }
}
