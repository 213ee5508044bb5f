import { Injectable } from '@nestjs/common';
import { OVERRIDABLE_RULES } from '@roomlog/contracts';
import type {
  Alternative,
  BlockedDate,
  Obstacle,
  Obstacles,
  ProblemView,
  Refusal,
  Request,
  RequestOf,
  Room,
  Slot,
  SlotView,
} from '@roomlog/contracts';
import { askingOf, isBookingRequest, MINUTE, type Asking, type Claim } from '@roomlog/domain';
import { Availability, OTHER_ROOMS } from '../availability/availability.js';
import { Rehearsal } from '../availability/rehearsal.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { Problem } from '../http/problem.js';
import { formatPeriod } from '../time/hotel-time.js';
import { wordsForObstacle } from './breaches.js';
import { codeOf, problemOf } from './refusals.js';

/** Trying a whole series in another room costs as much as booking it. */
const ROOMS_TRIED_FOR_A_SERIES = 8;

const isOverridable = ({ reason }: Refusal): true | undefined =>
  OVERRIDABLE_RULES.some((rule) => rule === reason) || undefined;

/** A clash names the winner's id and times, which anyone at the hotel may see, and nothing else. */
const slotView = (slot: Slot, zone: string): SlotView => ({ bookingId: slot.bookingId, ...formatPeriod(slot, zone) });

/** Adds to a refusal what stood in the way, and what would pass. */
@Injectable()
export class Explanations {
  constructor(
    private readonly directory: DirectoryView,
    private readonly availability: Availability,
    private readonly rehearsal: Rehearsal,
    private readonly bookings: BookingQueries,
  ) {}

  async problemOf(refusal: Refusal, request: Request, actor: string): Promise<Problem> {
    const wish = await this.#wishOf(request, actor);
    const roomId =
      ('dates' in refusal && refusal.dates[0]?.roomId) || wish?.[0].roomId || ('roomId' in request && request.roomId);
    const room = roomId ? this.directory.state.rooms.get(roomId) : undefined;
    const roomName = (id: string): string => this.directory.state.rooms.get(id)?.name ?? id;
    if (!room || !('roomId' in request)) return problemOf(refusal, {}, { roomName });
    const rules = this.directory.rulesOf(room);
    if (refusal.reason === 'has-future-bookings') {
      return problemOf(refusal, {
        count: refusal.count,
        bookings: refusal.bookings.map((slot) => slotView(slot, rules.zone)),
      });
    }
    if ('dates' in refusal)
      return problemOf(refusal, this.#ofSeveral(refusal, room, request, actor), { rules, roomName });

    const clash = refusal.reason === 'room-taken' ? slotView(refusal.winner, rules.zone) : undefined;
    const overridable = isOverridable(refusal);
    const hasWayRound =
      (clash ?? overridable ?? ['layout-not-offered', 'no-room-free'].includes(refusal.reason)) &&
      refusal.reason !== 'too-late-to-cancel';
    const alternatives = hasWayRound && wish ? this.availability.alternatives(room, ...wish) : undefined;
    return problemOf(refusal, { clash, overridable, alternatives }, { rules, roomName, asked: wish?.[0] });
  }

  blockedDates({ count, dates }: Obstacles, roomId: string): { count: number; dates: BlockedDate[] } {
    return { count, dates: dates.map((date) => this.blockedDate(date, roomId)) };
  }

  /** @param usualRoom where it is, unless it says otherwise */
  blockedDate(obstacle: Obstacle, usualRoom: string): BlockedDate {
    const { breach, roomId = usualRoom, bookingId } = obstacle;
    const room = this.directory.state.rooms.get(roomId);
    const rules = room && this.directory.rulesOf(room);
    const zone = rules?.zone ?? 'UTC';
    return {
      ...formatPeriod(obstacle, zone),
      roomId,
      bookingId,
      code: codeOf(breach),
      detail: wordsForObstacle(obstacle, rules)[1],
      clash: breach.reason === 'room-taken' ? slotView(breach.winner, zone) : undefined,
      overridable: isOverridable(breach),
    };
  }

  #ofSeveral(
    obstacles: Obstacles,
    room: Room,
    request: Request & { roomId: string },
    actor: string,
  ): Partial<ProblemView> {
    const { count, dates } = this.blockedDates(obstacles, request.roomId);
    const alternatives =
      request.type === 'BookRoom' && request.repeat ? this.#roomsForSeries(room, request, actor) : [];
    return {
      count,
      dates,
      clash: dates[0]?.clash,
      overridable: dates.some((date) => date.overridable) || undefined,
      alternatives,
    };
  }

  #roomsForSeries(room: Room, request: RequestOf<'BookRoom'>, actor: string): Alternative[] {
    const offers: Alternative[] = [];
    const others = this.availability.comparableTo(room).filter(({ id }) => id !== room.id);
    for (const other of others.slice(0, ROOMS_TRIED_FOR_A_SERIES)) {
      const elsewhere = { ...request, roomId: other.id, skipBlocked: false, override: false };
      if (this.rehearsal.decide(elsewhere, actor).status === 'accepted')
        offers.push(this.availability.offer('other-room', other, request));
      if (offers.length === OTHER_ROOMS) break;
    }
    return offers;
  }

  /** What the request claimed. */
  async #wishOf(request: Request, actor: string): Promise<[Claim, Asking] | undefined> {
    if (!isBookingRequest(request)) return undefined;
    const asking = askingOf(request, { now: Date.now(), actor });
    if (request.type === 'BookRoom' || request.type === 'OpenDraft') return [request, asking];
    const [old] = 'bookingId' in request ? await this.bookings.withIds([request.bookingId]) : [];
    if (!old) return undefined;
    const claim = { ...old, end: old.end + (request.type === 'ExtendBooking' ? request.minutes * MINUTE : 0) };
    const advancing = request.type === 'ConfirmHold' || request.type === 'ApproveRequest';
    if (request.type !== 'ChangeBooking') return [claim, { ...asking, old, advancing }];
    const {
      start = old.start,
      end = old.end,
      layout = old.layout,
      attendees = old.attendees,
      toRoomId: roomId = old.roomId,
      equipment = old.equipment,
    } = request;
    return [
      {
        roomId,
        start,
        end,
        layout: layout ?? undefined,
        attendees: attendees ?? undefined,
        equipment: equipment ?? undefined,
      },
      { ...asking, old },
    ];
  }
}
