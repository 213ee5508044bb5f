import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { anyRoomBooking, bookingView, MAX_CANDIDATES, type AnyRoomBooking } from '@roomlog/contracts';
import { askingOf } from '@roomlog/domain';
import { Access, TheCall, type Call } from '../access/access.js';
import { BestFit } from '../availability/best-fit.js';
import { Lookup } from '../directory/lookup.js';
import { Writes } from '../http/openapi.js';
import { Problem } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { Orders } from './orders.js';

@ApiTags('Bookings')
@Controller('bookings/any')
export class AnyRoomController {
  constructor(
    private readonly desk: Desk,
    private readonly orders: Orders,
    private readonly lookup: Lookup,
    private readonly positions: Positions,
    private readonly bestFit: BestFit,
  ) {}

  @Post()
  @Access('book')
  @Writes('Book the free room of a hotel that fits best, or the next if that is lost in a race', bookingView, 201)
  async bookAnyRoom(
    @TheCall() call: Call,
    @Body({ schema: anyRoomBooking }) body: AnyRoomBooking,
  ): Promise<AnswerBody> {
    const { caller } = call;
    const { id: hotelId } = await this.lookup.hotel(body.hotelId, caller, 'book');
    await this.lookup.filters(body, caller);
    const standing = caller.standingAt(hotelId);
    let rooms = this.bestFit.ranked(body, standing);
    if (rooms.length === 0) rooms = await this.positions.catchUp().then(() => this.bestFit.ranked(body, standing));
    const [best] = rooms;
    if (!best) throw new Problem(422, 'no-such-room', 'This hotel has no room of that kind and size, free or taken.');

    const { request, personal } = await this.orders.toBook({ ...body, roomId: best }, call);
    const asking = askingOf(request, { now: Date.now(), actor: caller.id });
    const [roomId = best, ...others] = this.bestFit.worthTrying(rooms, request, asking);
    const anyOf = { hotelId, others: others.slice(0, MAX_CANDIDATES) };
    return this.desk.ask(call, { ...request, roomId, anyOf }, personal);
  }
}
