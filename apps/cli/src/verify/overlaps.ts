import type { Event } from '@roomlog/contracts';
import { IdTable } from './id-table.js';
import type { Stay } from './outline.js';
import { RoomTimes } from './room-times.js';

// It shares no code with the rules that it checks: neither their calendars, nor their word for what a booking has left.

interface Room {
  readonly id: string;
  readonly times: RoomTimes;
  /** All that a booking of it takes: itself and, if it is a hall, its sections. */
  takes: readonly Room[];
}

/** Who has which room, after each decision in turn. */
export class Overlaps {
  readonly #rooms = new Map<string, Room>();
  /** A booking gets a number each time that it takes rooms. Under that are its id, its start and the rooms. */
  readonly #numbers = new IdTable();
  readonly #ids: string[] = [];
  readonly #starts: number[] = [];
  readonly #taken: (readonly Room[] | undefined)[] = [];

  /** Takes one decision's events, which happen at once: two bookings may swap rooms. */
  check(stays: readonly Stay[], others: readonly Event[], report: (overlap: string) => void): void {
    for (const event of others) {
      if (event.type !== 'RoomConfigured') continue;
      const room = this.#room(event.roomId);
      room.takes = this.#withSections(room, event.settings.sections);
    }
    for (const stay of stays) this.#leave(stay);
    const latest = stays.length > 1 ? new Map(stays.map((stay) => [stay.id, stay])).values() : stays;
    for (const stay of latest) this.#enter(stay, report);
  }

  #room(id: string): Room {
    let room = this.#rooms.get(id);
    if (room) return room;
    this.#rooms.set(id, (room = { id, times: new RoomTimes(), takes: [] }));
    room.takes = [room];
    return room;
  }

  #withSections(room: Room, sections: readonly string[] = []): Room[] {
    return [room, ...sections.map((id) => this.#room(id))];
  }

  #leave({ id, version }: Stay): void {
    if (version === 1) return;
    const number = this.#numbers.get(id);
    if (number === undefined) return;
    for (const { times } of this.#taken[number] ?? []) times.free(this.#starts[number] ?? 0, number);
    this.#taken[number] = undefined;
  }

  #enter({ id, roomId, start, end, isLive, sections }: Stay, report: (overlap: string) => void): void {
    if (!isLive || end <= start) return;
    const room = this.#room(roomId);
    // A booking that has forgotten its hall's sections takes them all the same.
    const takes = sections && room.takes.length === 1 ? this.#withSections(room, sections) : room.takes;
    const number = this.#ids.push(id) - 1;
    this.#numbers.set(id, number);
    this.#starts.push(start);
    this.#taken.push(takes);
    for (const { id: where, times } of takes) {
      const other = times.take(start, end, number);
      if (other === undefined) continue;
      const from = new Date(Math.max(start, this.#starts[other] ?? 0)).toJSON();
      return report(`booking ${id} overlaps ${this.#ids[other]} in the room ${where}, from ${from}`);
    }
  }
}
