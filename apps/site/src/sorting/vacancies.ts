import type { BookingEvent, Instant, Room, Vacancy } from '@roomlog/contracts';
import { DAY, takesRoom } from '@roomlog/domain';
import { compile, Matcher, type Happening } from '@roomlog/matching';
import type { RoomSearch } from '../availability/room-search.js';
import type { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import type { Subscribed } from '../subscriptions/subscriptions.js';
import type { Subscriber } from './audience.js';

interface Search extends Subscriber {
  readonly version: number;
  readonly vacancy: Vacancy;
  lastChance: Instant;
}

/** A search that is over, with a room unless its time has come. */
export interface Finding {
  readonly search: Search;
  readonly room?: Room;
}

/** Two buffers of a day each, and the spread of the hotels' zones. */
const REACH = 4 * DAY;

const dayOf = (time: string, shift: number): string =>
  new Date(Math.min(Date.parse(time.slice(0, 10)) + shift, Date.UTC(9999, 0))).toISOString();

/** The searches that go on. Each is run again when it is new, and when a step frees time near it. */
export class Vacancies {
  readonly #all = new Map<string, Search>();
  readonly #near = new Matcher<Search>();
  readonly #toRun = new Set<Search>();
  #nextDue = Infinity;

  constructor(
    private readonly directory: DirectoryView,
    private readonly rooms: RoomSearch,
  ) {}

  get isEmpty(): boolean {
    return this.#all.size === 0;
  }

  get nextDue(): Instant {
    return this.#nextDue;
  }

  set({ id, userId, channels, version, terms: { vacancy }, ended }: Subscribed): void {
    this.#remove(id);
    if (ended || !vacancy) return;
    const search = { id, userId, channels, version, vacancy, lastChance: 0 };
    const overlaps = { start: dayOf(vacancy.start, -REACH), end: dayOf(vacancy.end, REACH) };
    this.#all.set(id, search);
    this.#near.add(search, compile({ time: { overlaps } }, vacancy.hotelId ? { hotelId: vacancy.hotelId } : undefined));
    this.#toRun.add(search);
  }

  note({ booking }: BookingEvent, happening: () => Happening): void {
    // Any change can free time: a smaller layout has shorter buffers.
    if (this.#all.size === 0 || (booking.version === 1 && takesRoom(booking))) return;
    for (const search of this.#near.match(happening())) this.#toRun.add(search);
  }

  /** A room, a policy or a role has changed. */
  doubtAll(): void {
    for (const search of this.#all.values()) this.#toRun.add(search);
  }

  run(now: Instant): Finding[] {
    if (now >= this.#nextDue)
      for (const search of this.#all.values()) if (search.lastChance <= now) this.#toRun.add(search);
    if (this.#toRun.size === 0 && now < this.#nextDue) return [];
    const findings = [...this.#toRun].flatMap((search) => this.#find(search, now) ?? []);
    this.#toRun.clear();
    for (const { search } of findings) this.#remove(search.id);
    this.#nextDue = Infinity;
    for (const { lastChance } of this.#all.values()) this.#nextDue = Math.min(this.#nextDue, lastChance);
    return findings;
  }

  #find(search: Search, now: Instant): Finding | undefined {
    const { userId, vacancy, channels } = search;
    const viewer = this.directory.viewer(userId);
    try {
      search.lastChance = viewer ? this.rooms.lastChance(vacancy, viewer) : 0;
      if (!viewer || search.lastChance <= now) return { search };
      const isHit = this.rooms.for(vacancy, viewer, { mayBackdate: false });
      const room = channels.length > 0 ? this.directory.rooms(vacancy.hotelId).find(isHit) : undefined;
      return room && { search, room };
    } catch (error) {
      // Its time does not exist in a zone that came later, say.
      if (error instanceof Problem) return { search };
      throw error;
    }
  }

  #remove(id: string): void {
    const search = this.#all.get(id);
    if (!search) return;
    this.#all.delete(id);
    this.#near.remove(search);
    this.#toRun.delete(search);
  }
}
