import { Injectable } from '@nestjs/common';
import type {
  Booking,
  BookingView,
  Hotel,
  ProblemView,
  Refusal,
  Request,
  RoomType,
  RoomView,
  SignedOutView,
  Slot,
  SlotView,
  UserView,
} from '@roomlog/contracts';
import type { Call } from '../access/access.js';
import { Availability } from '../availability/availability.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { PersonalRow } from '../replica/entities.js';
import { viewOfRoom } from '../rooms/room-view.js';
import { formatPeriod } from '../time/hotel-time.js';
import type { Answer } from './answers.js';
import { problemOf } from './refusals.js';

export type AnswerBody = BookingView | Hotel | RoomType | RoomView | UserView | SignedOutView;

/** Words an answer, the same for the first caller, for a retry and for the status URL. */
@Injectable()
export class Replies {
  constructor(
    private readonly directory: DirectoryView,
    private readonly availability: Availability,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
  ) {}

  async to({ command: { request }, outcome, stored }: Answer, call: Call): Promise<AnswerBody> {
    if (outcome.status === 'refused') throw problemOf(outcome.refusal, await this.#explain(outcome.refusal, request));
    const [event] = outcome.events;
    if (!event) {
      // Cancelling twice changes nothing.
      if (request.type === 'CancelBooking') return this.booking(await this.bookings.get(request.bookingId), call);
    } else if ('booking' in event) return this.booking(event.booking, call, stored);
    else if ('hotel' in event) return event.hotel;
    else if ('roomType' in event) return event.roomType;
    else if ('room' in event) return viewOfRoom(event.room);
    else if ('user' in event) return this.directory.viewOf(event.user);
    else if (event.type === 'SessionEnded') return { status: 'signed-out' };
    throw new Error(`no reply is defined for ${request.type}`);
  }

  async booking(booking: Booking, { caller, reply }: Call, atHand?: PersonalRow): Promise<BookingView> {
    void reply.header('etag', `"${booking.version}"`);
    return this.views.viewOf(booking, await this.views.valuesOf([booking], [atHand]), caller);
  }

  /** A clash names the winner's id and times, which anyone at the hotel may see, and nothing else. */
  async #explain(refusal: Refusal, request: Request): Promise<Partial<ProblemView> | undefined> {
    const room = 'roomId' in request ? this.directory.state.rooms.get(request.roomId) : undefined;
    if (!room) return undefined;
    const zone = this.directory.zoneOf(room.hotelId);
    const slotView = (slot: Slot): SlotView => ({ bookingId: slot.bookingId, ...formatPeriod(slot, zone) });
    if (refusal.reason === 'has-future-bookings')
      return { count: refusal.count, bookings: refusal.bookings.map(slotView) };
    if (refusal.reason !== 'room-taken') return undefined;

    const clash = slotView(refusal.winner);
    if (request.type === 'BookRoom') return { clash, alternatives: this.availability.alternatives(room, request) };
    if (request.type !== 'ChangeBooking') return { clash };
    const old = await this.bookings.get(request.bookingId);
    const { start = old.start, end = old.end, mayBackdate } = request;
    return { clash, alternatives: this.availability.alternatives(room, { start, end, mayBackdate, replacing: old }) };
  }
}
