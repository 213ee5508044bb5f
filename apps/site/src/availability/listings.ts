import type { Room } from '@roomlog/contracts';
import type { DirectoryView } from '../directory/directory-view.js';

export interface HotelListing {
  readonly id: string;
  readonly number: number;
  /** How far away a booking can be, in any of its rooms, and still be in the way. */
  readonly margin: number;
}

/** It repeats what every search asks of a room, as rooms differ in shape and are slow to read by the thousand. */
export interface Listing extends Pick<Room, 'id' | 'typeId' | 'desk'> {
  readonly room: Room;
  readonly hotel: HotelListing;
  /** Among its hotel's rooms. */
  readonly place: number;
  /** Rooms of one kind get the same verdict, for one standing, while no booking is near. A desk or a hall is of none. */
  readonly kind: number | undefined;
  /** Its view as JSON, after a comma, once an answer has had it. */
  json: Buffer | undefined;
}

/** Numbers the rooms for a search, a hotel at a time. It is thrown away with the rule book. */
export class Listings {
  readonly #byRoom = new Map<string, Listing>();
  readonly #lists = new Map<readonly Room[], Listing[]>();
  #hotels = 0;
  readonly #kinds = new Map<string, number>();

  constructor(private readonly directory: DirectoryView) {}

  /** A hotel's, or the chain's, by id. */
  at(hotelId: string | undefined): readonly Listing[] {
    const rooms = this.directory.rooms(hotelId);
    if (rooms.length === 0) return [];
    let list = this.#lists.get(rooms);
    if (!list) this.#lists.set(rooms, (list = rooms.map((room) => this.of(room))));
    return list;
  }

  of({ id, hotelId }: Room): Listing {
    if (!this.#byRoom.has(id)) this.#list(hotelId);
    return this.#byRoom.get(id) as Listing;
  }

  #list(hotelId: string): void {
    const all = this.directory.rooms(hotelId).map((room) => ({ room, rules: this.directory.rulesOf(room) }));
    const margin = all.reduce((most, { rules: { reach } }) => Math.max(most, reach.setup + reach.teardown), 0);
    const hotel = { id: hotelId, number: this.#hotels++, margin };
    const kinds = this.#kinds;
    all.forEach(({ room, rules }, place) => {
      const { id, typeId, desk, retired, sections } = room;
      // A member's limits count their bookings at one hotel.
      const key = JSON.stringify([retired, rules.zone, rules.policy, rules.layouts, rules.isCounted && hotelId]);
      if (!kinds.has(key)) kinds.set(key, kinds.size);
      const kind = desk || sections ? undefined : kinds.get(key);
      this.#byRoom.set(id, { id, typeId, desk, room, hotel, place, kind, json: undefined });
    });
  }
}
