import { Injectable } from '@nestjs/common';
import type { Alternative, Breach, Period, Room } from '@roomlog/contracts';
import {
  checkClaim,
  clashOf,
  nearestPassing,
  takesRoom,
  type Asking,
  type Claim,
  type Entry,
  type House,
} from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { Replica } from '../replica/replica.js';
import { formatPeriod } from '../time/hotel-time.js';
import { Diaries } from './diaries.js';
import { HotelDays } from './hotel-days.js';

export const OTHER_ROOMS = 3;
/** After trying so many rooms it is a busy time, and a glance at the whole hotel is quicker than going on. */
const TRIES_BEFORE_A_GLANCE = 5;

/** Less than none in a layout that it does not offer. */
export function seatsIn(room: Room, layout: Claim['layout']): number {
  return (layout ? room.layouts?.[layout] : room)?.capacity ?? -1;
}

/** Asks the domain's check about rooms, on this site's diaries. */
@Injectable()
export class Availability {
  /** The rooms that can stand in for each, best first. It is dropped with the hotel's list, when a room changes. */
  readonly #comparable = new WeakMap<readonly Room[], Map<string, Room[]>>();

  constructor(
    private readonly replica: Replica,
    private readonly diaries: Diaries,
    private readonly days: HotelDays,
    private readonly directory: DirectoryView,
  ) {}

  wouldPass(claim: Claim, asking: Asking, house = this.diaries.house()): boolean {
    return this.isFollowed(claim.roomId, house) && !this.breachOf(claim, asking, house);
  }

  /** A room whose partition has halted is not known to be free. */
  isFollowed(roomId: string, house: House): boolean {
    const { halted, partitionOf } = this.replica;
    if (halted.size === 0) return true;
    return ![roomId, ...(house.rulesIn(roomId).settings.sections ?? [])].some((id) => halted.has(partitionOf(id)));
  }

  breachOf(claim: Claim, asking: Asking, house: House): Breach | undefined {
    return checkClaim(this.#withoutDraft(house, claim, asking), claim, asking).breach;
  }

  clash(claim: Claim, asking: Asking): Entry | undefined {
    return clashOf(this.#withoutDraft(this.diaries.house(), claim, asking), claim, asking.old)?.other;
  }

  /** What would pass instead: comparable rooms at the same time, then the same room at the nearest times. */
  alternatives(room: Room, claim: Claim, asking: Asking): Alternative[] {
    const offers: Alternative[] = [];
    const house = this.diaries.house();
    const plainly = { ...asking, override: false, advancing: false };
    // A booking that has a room cannot become a request for another.
    const needsApproval = (id: string): boolean =>
      house.rulesIn(id).policy.approval &&
      asking.standing !== 'manager' &&
      asking.old !== undefined &&
      takesRoom(asking.old);
    let tries = 0;
    let taken: Set<Room> | undefined;
    for (const other of this.comparableTo(room)) {
      // What takes a room could be the very booking that is to move.
      if (tries++ === TRIES_BEFORE_A_GLANCE && !asking.old) taken = this.days.takenAt(room.hotelId, claim);
      if (taken?.has(other)) continue;
      if (other.id === room.id || other.id === asking.old?.roomId || needsApproval(other.id)) continue;
      if (this.wouldPass({ ...claim, roomId: other.id }, plainly, house))
        offers.push(this.offer('other-room', other, claim));
      if (offers.length === OTHER_ROOMS) break;
    }

    if (room.desk || needsApproval(room.id)) return offers;
    // A manager who books the future is not offered the past.
    const here = { ...asking, override: false, mayBackdate: asking.mayBackdate && claim.start < asking.now };
    const distance = ({ start }: Period): number => Math.abs(start - claim.start);
    const times = (['later', 'earlier'] as const)
      .flatMap((direction) => nearestPassing(this.#withoutDraft(house, claim, asking), claim, here, direction) ?? [])
      .filter(({ start }, index, both) => start !== both[index - 1]?.start)
      .toSorted((a, b) => distance(a) - distance(b));
    return [...offers, ...times.map((period) => this.offer('other-time', room, period))];
  }

  offer(kind: Alternative['kind'], { id, name, capacity, hotelId }: Room, period: Period): Alternative {
    return { kind, roomId: id, roomName: name, capacity, ...formatPeriod(period, this.directory.zoneOf(hotelId)) };
  }

  /** Rooms with enough seats, the same type first and the closest fit first; then smaller ones of the same type. */
  comparableTo({ hotelId, typeId, capacity, desk }: Room): Room[] {
    const rooms = this.directory.rooms(hotelId);
    let known = this.#comparable.get(rooms);
    if (!known) this.#comparable.set(rooms, (known = new Map()));
    const kind = `${typeId} ${capacity} ${desk}`;
    let ranked = known.get(kind);
    if (!ranked) {
      const rank = (other: Room): number => (other.capacity < capacity ? 2 : Number(other.typeId !== typeId));
      ranked = rooms
        .filter((other) => other.desk === desk && (other.capacity >= capacity || other.typeId === typeId))
        .toSorted((a, b) => rank(a) - rank(b) || Math.abs(a.capacity - capacity) - Math.abs(b.capacity - capacity));
      known.set(kind, ranked);
    }
    return ranked;
  }

  /** Without the user's own draft, which their new booking would replace. */
  #withoutDraft(house: House, { roomId }: Claim, { actor, old }: Asking): House {
    const { drafts } = this.diaries.of(roomId);
    const draft = drafts.size > 0 && !old ? drafts.get(actor) : undefined;
    if (!draft) return house;
    return {
      ...house,
      occupancyOf: (id) => ({
        last: (startingBefore, endingAfter) => {
          const { calendar } = this.diaries.of(id);
          const entry = calendar.last(startingBefore, endingAfter);
          return entry?.id === draft.id ? calendar.last(entry.start, endingAfter) : entry;
        },
      }),
    };
  }
}
