import { Body, Controller, Delete, Param, Patch, Post } from '@nestjs/common';
import { ApiHeader, ApiTags } from '@nestjs/swagger';
import { bookingChanges, bookingView, newBooking } from '@roomlog/contracts';
import type { Booking, BookingChanges, NewBooking, RequestOf } from '@roomlog/contracts';
import { Access, headerOf, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Writes } from '../http/openapi.js';
import { invalid, Problem } from '../http/problem.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { parsePeriod, parseTime } from '../time/hotel-time.js';
import { BookingQueries } from './booking-queries.js';

const IfMatch = (): MethodDecorator =>
  ApiHeader({
    name: 'If-Match',
    required: false,
    description: 'The ETag, or version, that was read. 412 if it is stale.',
  });

@ApiTags('Bookings')
@Controller('bookings')
export class BookingsController {
  constructor(
    private readonly desk: Desk,
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly bookings: BookingQueries,
  ) {}

  @Post()
  @Access('book')
  @Writes('Book a room. If an earlier request holds it, the answer is 409 with alternatives', bookingView, 201)
  async bookRoom(@TheCall() call: Call, @Body({ schema: newBooking }) body: NewBooking): Promise<AnswerBody> {
    const { id: roomId, hotelId } = await this.lookup.room(body.roomId, call.caller, 'book');
    const { start, end } = parsePeriod(body, this.directory.zoneOf(hotelId));
    const mayBackdate = call.caller.may('manage', hotelId) || undefined;
    const request = { type: 'BookRoom', roomId, start, end, private: body.private, mayBackdate } as const;
    return this.desk.ask(call, request, { title: body.title, customer: body.customer });
  }

  @Patch(':id')
  @Access('book')
  @IfMatch()
  @Writes("Change a booking's time or details. If that fails, it stays as it was", bookingView)
  async changeBooking(
    @TheCall() call: Call,
    @Param('id') id: string,
    @Body({ schema: bookingChanges }) body: BookingChanges,
  ): Promise<AnswerBody> {
    if (Object.keys(body).length === 0) throw invalid({ field: '', message: 'Name at least one field to change.' });
    const booking = await this.bookings.get(id);
    const target = targetOf(booking, call);
    if ((body.roomId ?? booking.roomId) !== booking.roomId) {
      throw new Problem(
        422,
        'cannot-change-room',
        'A booking stays in its room. Book the other room, then cancel this one.',
      );
    }
    const zone = this.directory.zoneOf(booking.hotelId);
    const [start, end] = (['start', 'end'] as const).map((field) =>
      body[field] === undefined ? undefined : parseTime(body[field], zone, field),
    );
    const replaces = (['title', 'customer'] as const).filter((field) => body[field] !== undefined);
    const request = { type: 'ChangeBooking' as const, ...target, start, end, private: body.private, replaces };
    return this.desk.ask(call, request, { title: body.title, customer: body.customer });
  }

  @Delete(':id')
  @Access('book')
  @IfMatch()
  @Writes('Cancel a booking', bookingView)
  async cancelBooking(@TheCall() call: Call, @Param('id') id: string): Promise<AnswerBody> {
    return this.desk.ask(call, { type: 'CancelBooking', ...targetOf(await this.bookings.get(id), call) });
  }
}

/** Checks that the caller may change the booking, and names it for its partition. */
function targetOf({ id, roomId, hotelId, bookedBy }: Booking, call: Call): Omit<RequestOf<'CancelBooking'>, 'type'> {
  const { caller } = call;
  caller.require(bookedBy === caller.id ? 'book' : 'serve', hotelId);
  const ifMatch = headerOf(call, 'if-match') ?? '*';
  // A proxy that compresses answers makes their tags weak. A tag that is no version matches none.
  const ifVersion = ifMatch === '*' ? undefined : Number(/^(?:W\/)?"?(\d{1,9})"?$/.exec(ifMatch)?.[1] ?? 0);
  return { roomId, bookingId: id, ifVersion, mayBackdate: caller.may('manage', hotelId) || undefined };
}
