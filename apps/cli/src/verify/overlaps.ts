import { LIVE_STATUSES, type Booking, type Event } from '@roomlog/contracts';

// It shares no code with the rules that it checks: neither their calendars, nor their word for what a booking has left.

interface Stay {
  readonly id: string;
  readonly start: number;
  readonly end: number;
  readonly roomId: string;
  /** Of a hall. */
  readonly sections: readonly string[] | undefined;
}

const LIVE = new Set<string>(LIVE_STATUSES);

/** The index of the first that starts at or after the time. */
function placeOf(stays: readonly Stay[], time: number): number {
  let [low, high] = [0, stays.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((stays[middle] as Stay).start < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Who has which room, after each decision in turn. */
export class Overlaps {
  readonly #stays = new Map<string, Stay>();
  /** By start. One that overlaps is reported and left out, so only neighbours need comparing. */
  readonly #rooms = new Map<string, Stay[]>();
  readonly #halls = new Map<string, readonly string[] | undefined>();

  /** Takes one decision's events, which happen at once: two bookings may swap rooms. */
  check(events: readonly Event[], report: (overlap: string) => void): void {
    for (const event of events) {
      if ('booking' in event) this.#leave(event.booking.id);
      else if (event.type === 'RoomConfigured') this.#halls.set(event.roomId, event.settings.sections);
    }
    if (events.length === 1 && events[0] && 'booking' in events[0]) return this.#enter(events[0].booking, report);
    const latest = new Map(events.flatMap((event) => ('booking' in event ? [[event.booking.id, event.booking]] : [])));
    for (const booking of latest.values()) this.#enter(booking, report);
  }

  #leave(id: string): void {
    const stay = this.#stays.get(id);
    if (!stay) return;
    this.#stays.delete(id);
    for (const roomId of [stay.roomId, ...(stay.sections ?? [])]) {
      const stays = this.#rooms.get(roomId) ?? [];
      const place = placeOf(stays, stay.start);
      if (stays[place] === stay) stays.splice(place, 1);
    }
  }

  #enter({ id, roomId, start, end, status, sections }: Booking, report: (overlap: string) => void): void {
    if (!LIVE.has(status) || end <= start) return;
    const stay = { id, start, end, roomId, sections: this.#halls.get(roomId) ?? sections };
    this.#stays.set(id, stay);
    const met = this.#take(roomId, stay, report);
    if (!met && stay.sections) for (const section of stay.sections) this.#take(section, stay, report);
  }

  /** Gives whether it met another. */
  #take(roomId: string, stay: Stay, report: (overlap: string) => void): boolean {
    let stays = this.#rooms.get(roomId);
    if (!stays) this.#rooms.set(roomId, (stays = []));
    const place = placeOf(stays, stay.end);
    const other = place > 0 ? stays[place - 1] : undefined;
    if (!other || other.end <= stay.start) {
      if (place === stays.length) stays.push(stay);
      else stays.splice(place, 0, stay);
      return false;
    }
    const from = new Date(Math.max(stay.start, other.start)).toJSON();
    report(`booking ${stay.id} overlaps ${other.id} in the room ${roomId}, from ${from}`);
    return true;
  }
}
