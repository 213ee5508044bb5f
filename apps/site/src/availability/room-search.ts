import { Injectable } from '@nestjs/common';
import type { Instant, Page, PageQuery, Period, Room, Standing, Vacancy } from '@roomlog/contracts';
import { LATE_START, withAmenities, type Asking, type House, type Occupancy } from '@roomlog/domain';
import type { Viewer } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { RuleBook } from '../directory/rule-book.js';
import { pageById } from '../http/paging.js';
import { problemOf } from '../requests/refusals.js';
import { parsePeriod } from '../time/hotel-time.js';
import { Availability, seatsIn } from './availability.js';
import { Diaries } from './diaries.js';
import { CLEAR, HotelDays, TAKEN } from './hotel-days.js';
import { Listings, type HotelListing, type Listing } from './listings.js';

type Leeway = Partial<Pick<Asking, 'mayBackdate' | 'override'>>;

const NOBODY: Occupancy = { last: () => undefined };

/** A search, as it stands at one hotel. */
interface Wish {
  readonly period: Period;
  readonly asking: Asking;
  /** What a glance tells of each room. */
  readonly states: readonly number[];
  /** By kind, and shared with the hotels where the viewer has the same standing. */
  readonly verdicts: (boolean | undefined)[];
}

/** A search for a free room. It finds desks only by their type or id. Times without an offset are each hotel's own. */
@Injectable()
export class RoomSearch {
  readonly #listings = new WeakMap<RuleBook, Listings>();

  constructor(
    private readonly availability: Availability,
    private readonly diaries: Diaries,
    private readonly days: HotelDays,
    private readonly directory: DirectoryView,
  ) {}

  /** Tells whether a room is a hit. Keep it briefly. */
  for(search: Vacancy, viewer: Viewer, leeway?: Leeway): (room: Room) => boolean {
    const [listings, isHit] = [this.#currentListings(), this.#test(search, viewer, leeway)];
    return (room) => isHit(listings.of(room));
  }

  page(search: Vacancy, paging: PageQuery, viewer: Viewer, leeway?: Leeway): Page<Listing> {
    return pageById(this.#currentListings().at(search.hotelId), paging, this.#test(search, viewer, leeway));
  }

  periodAt(hotelId: string, search: Pick<Vacancy, 'start' | 'end'>): Period {
    const period = parsePeriod(search, this.directory.zoneOf(hotelId));
    if (period.end <= period.start) throw problemOf({ reason: 'empty-period' });
    return period;
  }

  /** When it is too late to book it at any of the hotels that it is for. */
  lastChance(search: Vacancy, viewer: Viewer): Instant {
    const { hotels, rooms } = this.directory.state;
    const named = search.hotelId ?? rooms.get(search.roomId ?? '')?.hotelId;
    const hotelIds = named ? [named] : [...hotels.keys()].filter((id) => viewer.may('view', id));
    return Math.max(0, ...hotelIds.map((id) => this.periodAt(id, search).start + LATE_START));
  }

  #currentListings(): Listings {
    const { ruleBook } = this.directory;
    let listings = this.#listings.get(ruleBook);
    if (!listings) this.#listings.set(ruleBook, (listings = new Listings(this.directory)));
    return listings;
  }

  /** The domain's check has the last word, but is not asked about a room that is plainly taken, nor twice about one kind. */
  #test(search: Vacancy, viewer: Viewer, leeway?: Leeway): (listing: Listing) => boolean {
    const { availability, directory } = this;
    const suits = suitsSearch(search);
    const house = this.diaries.house();
    const emptyHouse = { ...house, occupancyOf: () => NOBODY };
    const periods = new Map<string, Period>();
    const wishes: (Wish | 'hidden' | undefined)[] = [];
    const verdicts: Record<Standing, Wish['verdicts']> = { member: [], desk: [], manager: [] };

    const wishAt = ({ id, margin }: HotelListing): Wish | 'hidden' => {
      if (!viewer.may('view', id)) return 'hidden';
      const zone = directory.zoneOf(id);
      const period = periods.get(zone) ?? this.periodAt(id, search);
      periods.set(zone, period);
      const asking = Object.assign(viewer.askingAt(id), leeway);
      return { period, asking, states: this.days.glance(id, period, margin), verdicts: verdicts[asking.standing] };
    };
    const check = (roomId: string, { period: { start, end }, asking }: Wish, within: House): boolean =>
      !availability.breachOf({ roomId, start, end, layout: search.layout }, asking, within);

    return (listing) => {
      if (!suits(listing)) return false;
      const { id, hotel, place, kind } = listing;
      const wish = (wishes[hotel.number] ??= wishAt(hotel));
      if (wish === 'hidden') return false;
      const state = wish.states[place];
      if (state === TAKEN || !availability.isFollowed(id, house)) return false;
      if (state === CLEAR && kind !== undefined) return (wish.verdicts[kind] ??= check(id, wish, emptyHouse));
      return check(id, wish, house);
    };
  }
}

function suitsSearch({ roomId, typeId, layout, capacity = 0, amenities = [] }: Vacancy): (listing: Listing) => boolean {
  const isEquipped = withAmenities(amenities);
  const takesAnySize = !layout && capacity === 0;
  return (listing) =>
    (roomId === undefined || roomId === listing.id) &&
    (typeId === undefined ? !listing.desk || roomId !== undefined : typeId === listing.typeId) &&
    (takesAnySize || seatsIn(listing.room, layout) >= capacity) &&
    (amenities.length === 0 || isEquipped(listing.room));
}
