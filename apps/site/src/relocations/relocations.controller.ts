import { Body, Controller, Post } from '@nestjs/common';
import { ApiResponse } from '@nestjs/swagger';
import { clearing, relocation, relocationPlan, relocationView } from '@roomlog/contracts';
import type { Booking, Clearing, Relocation, RelocationPlan, Relocations, Room } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { Orders } from '../bookings/orders.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives, Refuses, Writes } from '../http/openapi.js';
import { invalid, Problem } from '../http/problem.js';
import { Positions } from '../replica/positions.js';
import { Desk } from '../requests/desk.js';
import { notFound, problemOf } from '../requests/refusals.js';
import type { AnswerBody } from '../requests/replies.js';
import { parsePeriod } from '../time/hotel-time.js';
import { isEquippedLike, moveOf } from './comparable.js';
import { RelocationPlanner } from './relocation-planner.js';

@Controller('relocations')
export class RelocationsController {
  constructor(
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
    private readonly planner: RelocationPlanner,
    private readonly orders: Orders,
    private readonly desk: Desk,
  ) {}

  @Post('preview')
  @Access('manage')
  @Gives('The plan for freeing a room: where each booking in the way would go. Nothing is changed', relocationPlan)
  async planRelocation(
    @TheCall() { caller }: Call,
    @Body({ schema: clearing }) body: Clearing,
  ): Promise<RelocationPlan> {
    const { id: roomId, hotelId } = await this.lookup.room(body.roomId, caller, 'manage');
    const claim = { roomId, ...parsePeriod(body, this.directory.zoneOf(hotelId)), layout: body.layout };
    const [moves, staying] = await this.planner.plan(claim, body.importance, caller.askingAt(hotelId));
    const values = await this.views.valuesOf([...moves, ...staying].map(({ booking }) => booking));
    return {
      moves: moves.map(({ booking, to }) => ({
        booking: this.views.viewOf(booking, values, caller),
        toRoomId: to.id,
        toRoomName: to.name,
        seats: this.directory.rulesOf(to).arranged(booking.layout).capacity,
      })),
      staying: staying.map((stay) => ({ ...stay, booking: this.views.viewOf(stay.booking, values, caller) })),
    };
  }

  @Post()
  @Access('manage')
  @Writes(
    'Move bookings to comparable rooms, and book the meeting that they make way for: all or nothing',
    relocationView,
  )
  @Refuses(412)
  @ApiResponse({ status: 201, description: 'With a `booking`.', standardSchema: relocationView })
  async relocate(@TheCall() call: Call, @Body({ schema: relocation }) body: Relocation): Promise<AnswerBody> {
    const { reason } = body;
    const room = await this.lookup.room(body.roomId, call.caller, 'manage');
    const relocations = await this.#relocationsOf(body.moves, room, call.caller);
    if (!body.booking) {
      const standing = call.caller.standingAt(room.hotelId);
      return this.desk.ask(call, { type: 'RelocateBookings', roomId: room.id, standing, relocations }, { reason });
    }
    const { override, ...fields } = body.booking;
    const wish = { ...fields, roomId: room.id, overrideReason: override ? reason : undefined };
    const { request, personal } = await this.orders.toBook(wish, call);
    void call.reply.status(201);
    return this.desk.ask(call, { ...request, displaces: relocations }, { ...personal, reason });
  }

  async #relocationsOf(moves: Relocation['moves'], { hotelId }: Room, caller: Caller): Promise<Relocations> {
    const bookings = await this.#bookingsOf(moves);
    const relocations: Relocations = [];
    for (const { bookingId, version, toRoomId } of moves) {
      const booking = bookings.get(bookingId.toUpperCase());
      if (!booking) throw notFound('booking', bookingId);
      const from = await this.lookup.room(booking.roomId, caller, 'manage');
      const to = await this.lookup.room(toRoomId, caller, 'manage');
      if (from.hotelId !== hotelId || to.hotelId !== hotelId) throw problemOf({ reason: 'other-hotel' });
      // After that version it is either a retry or stale, and the log will say which.
      if (booking.version <= version && !isEquippedLike(from)(to)) {
        const detail = `Nothing was changed, because ${to.name} lacks some of the amenities of ${from.name}.`;
        throw new Problem(409, 'amenities-missing', detail);
      }
      relocations.push(moveOf(booking, version, toRoomId));
    }
    return relocations;
  }

  /** The plan may come from a site that was further on. */
  async #bookingsOf(moves: Relocation['moves']): Promise<Map<string, Booking>> {
    const versions = new Map(moves.map(({ bookingId, version }) => [bookingId.toUpperCase(), version]));
    if (versions.size < moves.length) throw invalid({ field: 'moves', message: 'must name each booking once' });
    let found = await this.bookings.withIds([...versions.keys()]);
    if (found.filter(({ id, version }) => version >= (versions.get(id) ?? 0)).length < moves.length) {
      await this.positions.catchUp('everywhere');
      found = await this.bookings.withIds([...versions.keys()]);
    }
    return new Map(found.map((booking) => [booking.id, booking]));
  }
}
