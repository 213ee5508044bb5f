import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Breach, Conflict, Request, RequestOf, Room, Touched } from '@roomlog/contracts';
import { changedHotel, changedRoom, conflictsOf, isAllowed, type Entry } from '@roomlog/domain';
import type { Caller } from '../access/caller.js';
import { Diaries } from '../availability/diaries.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { DirectoryView } from '../directory/directory-view.js';
import { RuleBook } from '../directory/rule-book.js';
import { compareStarts } from '../http/paging.js';
import { Positions } from '../replica/positions.js';
import { Explanations } from '../requests/explanations.js';

const LISTED = 500;

/** The settings that a booking which already stands can run into. */
const TOUCHING = [
  'timeZone',
  'capacity',
  'setupMinutes',
  'teardownMinutes',
  'layouts',
  'equipment',
  'openingHours',
  'closures',
  'ignoresHotelClosures',
];

type Change = RequestOf<'ChangeHotel' | 'ChangeRoom'>;

export interface Hit {
  readonly entry: Entry;
  readonly breaches: readonly Breach[];
}

/** The same under two sets of rules, if it is the same thing that stands in the way. */
const natureOf = (breach: Breach): string =>
  breach.reason === 'closed'
    ? `closed ${breach.name}`
    : breach.reason === 'room-taken'
      ? breach.winner.bookingId
      : breach.reason;

/** Finds the bookings to come that a room's rules would refuse. It cancels none. */
@Injectable()
export class Conflicts {
  constructor(
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
    private readonly explanations: Explanations,
    private readonly positions: Positions,
  ) {}

  /** Those that a change would add. */
  async before(change: Change, caller: Caller): Promise<Touched> {
    const { premises } = this.directory.ruleBook;
    const room = change.type === 'ChangeRoom' ? premises.room(change.roomId) : undefined;
    const hotel = change.type === 'ChangeHotel' ? premises.hotel(change.hotelId) : undefined;
    const changed = new RuleBook({
      ...premises,
      room: (id) =>
        change.type === 'ChangeRoom' && room?.id === id ? changedRoom(room, change.changes) : premises.room(id),
      hotel: (id) =>
        change.type === 'ChangeHotel' && hotel?.id === id ? changedHotel(hotel, change.changes) : premises.hotel(id),
    });
    const hits = await this.#search(this.#roomsOf(change), ({ id }) => {
      const [today, then] = [this.#under(this.directory.ruleBook, id), this.#under(changed, id)];
      return (entry) => then(entry).filter((breach) => !today(entry).map(natureOf).includes(natureOf(breach)));
    });
    return { count: hits.length, items: await this.viewsOf(hits.slice(0, LISTED), caller) };
  }

  /** All that there are once a change is made, with those that another site booked just before it. */
  async touchedBy(request: Request, caller: Caller): Promise<Touched | undefined> {
    if (request.type !== 'ChangeHotel' && request.type !== 'ChangeRoom') return undefined;
    const rooms = this.#roomsOf(request);
    if (rooms.length === 0) return undefined;
    await this.positions.catchUp('everywhere');
    const hits = await this.standing(rooms);
    return { count: hits.length, items: await this.viewsOf(hits.slice(0, LISTED), caller) };
  }

  /** In start order, and without those that a manager has allowed. */
  async standing(rooms: readonly Room[]): Promise<Hit[]> {
    const hits = await this.#search(rooms, (room) => this.#under(this.directory.ruleBook, room.id));
    const bookings = new Map(
      (await this.bookings.withIds(hits.map(({ entry }) => entry.id))).map((each) => [each.id, each]),
    );
    return hits
      .map(({ entry, breaches }) => {
        const booking = bookings.get(entry.id);
        return { entry, breaches: breaches.filter((breach) => !isAllowed(booking, breach)) };
      })
      .filter(({ breaches }) => breaches.length > 0);
  }

  async viewsOf(hits: readonly Hit[], caller: Caller): Promise<Conflict[]> {
    const bookings = await this.bookings.withIds(hits.map(({ entry }) => entry.id));
    const values = await this.views.valuesOf(bookings);
    const byId = new Map(bookings.map((booking) => [booking.id, booking]));
    return hits.flatMap(({ entry: { id, start, end }, breaches: [breach] }) => {
      const booking = byId.get(id);
      if (!booking || !breach) return [];
      const obstacle = this.explanations.blockedDate({ start, end, breach }, booking.roomId);
      return { ...this.views.viewOf(booking, values, caller), obstacle };
    });
  }

  /** None, if the change is to nothing that could touch a booking. */
  #roomsOf(change: Change): readonly Room[] {
    if (!Object.keys({ ...change.changes, ...change.changes.policy }).some((field) => TOUCHING.includes(field)))
      return [];
    if (change.type === 'ChangeHotel') return this.directory.rooms(change.hotelId);
    // With all that share a section with it.
    const { room: roomOf, hallsAround } = this.directory.ruleBook.premises;
    const sections = roomOf(change.roomId)?.sections ?? [change.roomId];
    return [...new Set([...sections, ...sections.flatMap((id) => [...hallsAround(id)])])].flatMap(
      (id) => roomOf(id) ?? [],
    );
  }

  #under(ruleBook: RuleBook, roomId: string): (entry: Entry) => Breach[] {
    const house = this.diaries.house(ruleBook);
    return (entry) => conflictsOf(house, roomId, entry);
  }

  async #search(rooms: readonly Room[], testFor: (room: Room) => (entry: Entry) => Breach[]): Promise<Hit[]> {
    const hits: Hit[] = [];
    for (const room of rooms) {
      const { calendar, drafts } = this.diaries.of(room.id);
      const isDraft = ({ id }: Entry): boolean => [...drafts.values()].some((draft) => draft.id === id);
      const test = testFor(room);
      for (const entry of calendar.endingAfter(Date.now())) {
        // A hall's bookings are looked at in the hall.
        const breaches = (entry.roomId ?? room.id) === room.id ? test(entry) : [];
        if (breaches.length > 0 && !isDraft(entry)) hits.push({ entry, breaches });
      }
      // A large hotel must not keep bookings waiting.
      await nextTurn();
    }
    return hits.toSorted((a, b) => compareStarts(a.entry, b.entry));
  }
}
