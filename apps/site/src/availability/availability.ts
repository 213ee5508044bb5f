import { Injectable } from '@nestjs/common';
import { LAST_INSTANT, type Alternative, type Period, type Room } from '@roomlog/contracts';
import { Calendar, isBookingEvent, isInThePast, type Claim, type Entry } from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { formatPeriod } from '../time/hotel-time.js';

const OTHER_ROOMS = 3;

/** Every room's calendar, in memory and in the structure that the aggregator decides by. */
@Injectable()
export class Availability implements Projection {
  readonly #calendars = new Map<string, Calendar>();
  /** The rooms that can stand in for each, best first. It is dropped with the hotel's list, when a room changes. */
  readonly #comparable = new WeakMap<readonly Room[], Map<string, Room[]>>();

  constructor(
    private readonly replica: Replica,
    private readonly store: Store,
    private readonly directory: DirectoryView,
  ) {
    replica.project(this);
  }

  async load(): Promise<void> {
    // One JSON text for each room crosses from SQLite far faster than its rows would.
    const rooms = await this.store.read<{ roomId: string; entries: string }>(
      `SELECT roomId, json_group_array(json_object('id', id, 'start', start, 'end', "end")) AS entries
       FROM booking WHERE status = 'confirmed' GROUP BY roomId`,
    );
    for (const { roomId, entries } of rooms) {
      const calendar = this.#calendarOf(roomId);
      for (const entry of JSON.parse(entries) as Entry[]) calendar.add(entry);
    }
  }

  fold({ events }: Folded): void {
    for (const event of events) {
      if (!isBookingEvent(event)) continue;
      const { id, roomId, start, end } = event.booking;
      this.#calendarOf(roomId).apply(event, { id, start, end });
    }
  }

  /** A room whose partition has halted is not known to be free. */
  isFree(room: Room, period: Period): boolean {
    const { halted, partitionOf } = this.replica;
    if (room.retired || (halted.size > 0 && halted.has(partitionOf(room.id)))) return false;
    return !this.clash(room, period);
  }

  clash(room: Room, period: Period, moving?: string): Entry | undefined {
    return this.#calendars.get(room.id)?.clash(period, moving);
  }

  /** For the loser of a race: comparable rooms at the same time, then the same room at the nearest times. */
  alternatives(room: Room, claim: Claim): Alternative[] {
    const zone = this.directory.zoneOf(room.hotelId);
    const offer = (kind: Alternative['kind'], { id, name, capacity }: Room, period: Period): Alternative => ({
      kind,
      roomId: id,
      roomName: name,
      capacity,
      ...formatPeriod(period, zone),
    });
    const offers: Alternative[] = [];
    for (const other of this.#comparableTo(room)) {
      if (other.id !== room.id && this.isFree(other, claim)) offers.push(offer('other-room', other, claim));
      if (offers.length === OTHER_ROOMS) break;
    }

    // A manager who books the future is not offered the past.
    const now = Date.now();
    const mayBackdate = claim.mayBackdate && claim.start < now;
    const distance = ({ start }: Period): number => Math.abs(start - claim.start);
    const times = (['later', 'earlier'] as const)
      .flatMap((direction) => this.#calendarOf(room.id).nearestFree(claim, direction, claim.replacing?.id) ?? [])
      .filter(
        (period) => period.start >= 0 && period.end <= LAST_INSTANT && !isInThePast({ ...period, mayBackdate }, now),
      )
      .toSorted((a, b) => distance(a) - distance(b));
    return [...offers, ...times.map((period) => offer('other-time', room, period))];
  }

  /** Rooms with enough seats, the same type first and the closest fit first; then smaller ones of the same type. */
  #comparableTo({ hotelId, typeId, capacity }: Room): Room[] {
    const rooms = this.directory.rooms(hotelId);
    let known = this.#comparable.get(rooms);
    if (!known) this.#comparable.set(rooms, (known = new Map()));
    const kind = `${typeId} ${capacity}`;
    let ranked = known.get(kind);
    if (!ranked) {
      const rank = (other: Room): number => (other.capacity < capacity ? 2 : Number(other.typeId !== typeId));
      ranked = rooms
        .filter((other) => other.capacity >= capacity || other.typeId === typeId)
        .toSorted((a, b) => rank(a) - rank(b) || Math.abs(a.capacity - capacity) - Math.abs(b.capacity - capacity));
      known.set(kind, ranked);
    }
    return ranked;
  }

  #calendarOf(roomId: string): Calendar {
    let calendar = this.#calendars.get(roomId);
    if (!calendar) this.#calendars.set(roomId, (calendar = new Calendar()));
    return calendar;
  }
}
