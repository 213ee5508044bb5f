import { Injectable } from '@nestjs/common';
import type { Kind } from '@roomlog/allocation';
import { MAX_RELOCATIONS, type Booking, type Breach, type Importance, type Room } from '@roomlog/contracts';
import { checkClaim, mustStay, relocationOf, roomsOf, takesRoom } from '@roomlog/domain';
import type { Asking, Claim, House } from '@roomlog/domain';
import { Allocator, type Allocate } from '../allocations/allocator.js';
import { offerOf } from '../allocations/offers.js';
import { needInWords } from '../allocations/unplaced.js';
import { Availability } from '../availability/availability.js';
import { Diaries } from '../availability/diaries.js';
import { Rehearsal } from '../availability/rehearsal.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import { pacing } from '../overload/pacing.js';
import { wordsFor } from '../requests/breaches.js';
import { problemOf } from '../requests/refusals.js';
import { isEquippedLike, moveOf } from './comparable.js';
import { inTheWayOf, without } from './in-the-way.js';

/** Whoever clears a desk does not mean to sit at it. */
const OF_A_SITTER = new Set(['not-a-half-day', 'desk-assigned', 'has-a-desk']);

interface Move {
  readonly booking: Booking;
  readonly to: Room;
}

interface Stay {
  readonly booking: Booking;
  readonly code: string;
  readonly detail: string;
}

const DRAFT = {
  code: 'draft',
  detail: 'A colleague is filling in a booking for this time. It is kept for a few minutes.',
};

const wordsOf = (breach: Breach): Omit<Stay, 'booking'> => ({
  code: breach.reason === 'must-stay' ? breach.because : breach.reason,
  detail: wordsFor(breach)[1],
});

/** Finds comparable rooms for the bookings in a claim's way. */
@Injectable()
export class RelocationPlanner {
  constructor(
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly bookings: BookingQueries,
    private readonly availability: Availability,
    private readonly rehearsal: Rehearsal,
    private readonly allocator: Allocator,
  ) {}

  /** @param importance that of the new meeting, unless the room is only to be emptied */
  async plan(claim: Claim, importance: Importance | undefined, asking: Asking): Promise<[Move[], Stay[]]> {
    const inTheWay = await this.#inTheWay(claim, asking);
    const reasonToStay = (booking: Booking): Omit<Stay, 'booking'> | undefined => {
      if (booking.status === 'draft') return DRAFT;
      const breach = mustStay(booking, importance && { importance }, asking.now);
      return breach && wordsOf(breach);
    };
    const movable = inTheWay.filter((booking) => !reasonToStay(booking));
    const moves =
      movable.length > 0 ? await this.allocator.inTurn((run) => this.#moves(movable, claim, asking, run)) : [];
    const staying = inTheWay
      .filter((booking) => !moves.some((move) => move.booking === booking))
      .map((booking) => ({ booking, ...(reasonToStay(booking) ?? this.#nowhereToGo(booking)) }));
    return [moves, staying];
  }

  async #inTheWay(claim: Claim, asking: Asking): Promise<Booking[]> {
    const house = this.diaries.house();
    const ids = inTheWayOf(house, claim, MAX_RELOCATIONS + 1);
    if (ids.length > MAX_RELOCATIONS) {
      const detail = `More than ${MAX_RELOCATIONS} bookings are in the way. Clear a shorter period at a time.`;
      throw new Problem(422, 'too-much-to-plan', detail);
    }
    // The policy is for the booking that follows, and a room is emptied because it is closed.
    const { breach } = checkClaim(without(house, new Set(ids)), claim, { ...asking, override: true });
    if (breach && !OF_A_SITTER.has(breach.reason))
      throw problemOf(breach, {}, { rules: house.rulesIn(claim.roomId), asked: claim });
    const ownDraft = this.diaries.of(claim.roomId).drafts.get(asking.actor);
    const found = await this.bookings.withIds(ids.filter((id) => id !== ownDraft?.id));
    return found.filter(takesRoom).toSorted((a, b) => a.start - b.start);
  }

  /** One may take what another leaves, such as a section of its hall, but only if that other does find a room. */
  async #moves(movable: Booking[], claim: Claim, asking: Asking, allocate: Allocate): Promise<Move[]> {
    const house = this.diaries.house();
    const leaving = new Set(movable.map(({ id }) => id));
    const hopeful = await this.#match(movable, claim, without(house, leaving), asking, allocate);
    if (this.#rehearsed(hopeful, claim, asking).length === hopeful.length) return hopeful;
    return this.#rehearsed(await this.#match(movable, claim, house, asking, allocate), claim, asking);
  }

  async #match(movable: Booking[], claim: Claim, house: House, asking: Asking, allocate: Allocate): Promise<Move[]> {
    const { hotelId, sections } = house.rulesIn(claim.roomId).settings;
    const cleared = new Set(roomsOf({ roomId: claim.roomId, sections }));
    const rooms = this.directory
      .rooms(hotelId)
      .filter((room) => !roomsOf({ roomId: room.id, sections: room.sections }).some((id) => cleared.has(id)));
    const kinds: Kind[] = [];
    const pace = pacing();
    for (const booking of movable) {
      const isEquipped = isEquippedLike(this.#roomOf(booking));
      const takes = (room: Room): boolean => {
        const [wish, how] = relocationOf(house, booking, room.id);
        return isEquipped(room) && this.availability.wouldPass(wish, { ...asking, ...how }, house);
      };
      kinds.push({
        offers: rooms.flatMap((room, at) => (takes(room) ? [offerOf(house, room, at, booking.layout)] : [])),
      });
      await pace();
    }
    const { placed } = await allocate({
      rooms: rooms.map(({ id, sections: parts }) => ({ id, sections: parts })),
      slots: movable.map(({ start, end }) => ({ start, end })),
      kinds,
      sessions: movable.map((_, index) => ({ kind: index, slots: [index] })),
      spread: true,
    });
    return placed.map(({ session, room }) => ({ booking: movable[session] as Booking, to: rooms[room] as Room }));
  }

  /** Those of the moves that the rules accept together. */
  #rehearsed(moves: Move[], claim: Claim, asking: Asking): Move[] {
    if (moves.length === 0) return moves;
    const relocations = moves.map(({ booking, to }) => moveOf(booking, booking.version, to.id));
    const outcome = this.rehearsal.decide(
      { type: 'RelocateBookings', roomId: claim.roomId, standing: asking.standing, relocations },
      asking.actor,
      { occurrences: moves.map(({ booking }) => booking) },
    );
    if (outcome.status === 'accepted') return moves;
    if (outcome.refusal.reason !== 'parts-blocked') throw problemOf(outcome.refusal);
    const blocked = new Set(outcome.refusal.dates.map(({ bookingId }) => bookingId));
    const others = moves.filter(({ booking }) => !blocked.has(booking.id));
    return this.#rehearsed(others, claim, asking);
  }

  #nowhereToGo(booking: Booking): Omit<Stay, 'booking'> {
    const [{ attendees: size, layout }] = relocationOf(this.diaries.house(), booking, booking.roomId);
    const need = needInWords({ size, layout, amenities: this.#roomOf(booking).amenities });
    return { code: 'no-room-free', detail: `No other room with ${need} is left at that time.` };
  }

  #roomOf({ roomId }: Booking): Room {
    return this.directory.state.rooms.get(roomId) as Room;
  }
}
