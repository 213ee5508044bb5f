import { Injectable } from '@nestjs/common';
import type { Period, Room } from '@roomlog/contracts';
import { DAY, isBookingEvent } from '@roomlog/domain';
import { LRUCache } from 'lru-cache';
import { DirectoryView } from '../directory/directory-view.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Diaries } from './diaries.js';

/** What a glance tells of a room. Only the domain's check can settle an unsure one. */
export const [CLEAR, UNSURE, TAKEN] = [0, 1, 2];

/** For each booking: its room's place in the hotel, its start and end from midnight, and what it makes of a period that it overlaps. */
const FIELDS = 4;
const MOST_BYTES = 32 * 2 ** 20;
const BYTES_OF_A_SHEET = 400;
/** Over more days than this, asking each room is quicker. */
const MOST_DAYS = 4;

interface Sheet {
  /** The hotel's rooms when it was drawn up. */
  readonly rooms: readonly Room[];
  /** In start order. */
  readonly bookings: Int32Array;
  readonly longest: number;
}

const dayOf = (instant: number): number => Math.floor(instant / DAY);

/** Where the first booking lies that starts no earlier. */
function firstFrom(bookings: Int32Array, start: number): number {
  let [low, high] = [0, bookings.length / FIELDS];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((bookings[middle * FIELDS + 1] as number) < start) low = middle + 1;
    else high = middle;
  }
  return low * FIELDS;
}

/**
 * The diaries again, by hotel and UTC day, for the days that were searched lately. A diary's bookings lie all over the heap,
 * and a search of a thousand would spend its time waiting for memory.
 */
@Injectable()
export class HotelDays implements Projection {
  readonly #sheets = new LRUCache<number, Sheet>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ bookings }) => bookings.byteLength + BYTES_OF_A_SHEET,
  });
  readonly #hotelNumbers = new Map<string, number>();

  constructor(
    replica: Replica,
    private readonly diaries: Diaries,
    private readonly directory: DirectoryView,
  ) {
    replica.project(this);
  }

  fold({ events }: Folded): void {
    if (this.#sheets.size === 0) return;
    for (const event of events) {
      if (!isBookingEvent(event)) continue;
      const { booking, was } = event;
      this.#forget(booking.roomId, booking);
      if (was)
        this.#forget(was.roomId ?? booking.roomId, { start: was.start ?? booking.start, end: was.end ?? booking.end });
    }
  }

  /** For each of the hotel's rooms, in their order. A booking within `margin` of the period could be in its way by its buffers. */
  glance(hotelId: string, { start, end }: Period, margin: number): number[] {
    const rooms = this.directory.rooms(hotelId);
    const [first, last] = [dayOf(start - margin), dayOf(end + margin - 1)];
    const isLong = last - first >= MOST_DAYS;
    const states = rooms.map(() => (isLong ? UNSURE : CLEAR));
    if (isLong) return states;
    for (let day = first; day <= last; day++) {
      const { bookings, longest } = this.#sheetOf(hotelId, day, rooms);
      const [from, to] = [start - day * DAY, end - day * DAY];
      const past = firstFrom(bookings, to + margin);
      for (let at = firstFrom(bookings, from - margin - longest); at < past; at += FIELDS) {
        const gap = Math.max((bookings[at + 1] as number) - to, from - (bookings[at + 2] as number));
        if (gap >= margin) continue;
        const place = bookings[at] as number;
        states[place] = Math.max(states[place] as number, gap < 0 ? (bookings[at + 3] as number) : UNSURE);
      }
    }
    return states;
  }

  /** Those that are certainly not free. */
  takenAt(hotelId: string, period: Period): Set<Room> {
    const states = this.glance(hotelId, period, 0);
    return new Set(this.directory.rooms(hotelId).filter((_, place) => states[place] === TAKEN));
  }

  #sheetOf(hotelId: string, day: number, rooms: readonly Room[]): Sheet {
    const key = this.#keyOf(hotelId, day);
    const known = this.#sheets.get(key);
    if (known?.rooms === rooms) return known;
    const midnight = day * DAY;
    const lines: [place: number, from: number, to: number, state: number][] = [];
    rooms.forEach(({ id: roomId }, place) => {
      const { calendar, drafts } = this.diaries.of(roomId);
      // A draft is not in its own user's way.
      const state = drafts.size > 0 ? UNSURE : TAKEN;
      for (const { start, end } of calendar.within({ start: midnight, end: midnight + DAY }))
        lines.push([place, Math.max(start - midnight, 0), Math.min(end - midnight, DAY), state]);
    });
    const bookings = new Int32Array(lines.length * FIELDS);
    lines.toSorted((a, b) => a[1] - b[1]).forEach((line, index) => bookings.set(line, index * FIELDS));
    const sheet = { rooms, bookings, longest: lines.reduce((most, [, from, to]) => Math.max(most, to - from), 0) };
    this.#sheets.set(key, sheet);
    return sheet;
  }

  #forget(roomId: string, { start, end }: Period): void {
    const hotelId = this.directory.state.rooms.get(roomId)?.hotelId ?? '';
    for (let day = dayOf(start); day * DAY < end; day++) this.#sheets.delete(this.#keyOf(hotelId, day));
  }

  /** A number, as that is far quicker to look up than a new text. */
  #keyOf(hotelId: string, day: number): number {
    let number = this.#hotelNumbers.get(hotelId);
    if (number === undefined) this.#hotelNumbers.set(hotelId, (number = this.#hotelNumbers.size));
    return number * 2 ** 19 + day;
  }
}
