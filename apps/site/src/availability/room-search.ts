import { Injectable } from '@nestjs/common';
import type { Instant, Period, Room, Vacancy } from '@roomlog/contracts';
import { LATE_START, withAmenities, type Asking } from '@roomlog/domain';
import type { Viewer } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { problemOf } from '../requests/refusals.js';
import { parsePeriod } from '../time/hotel-time.js';
import { Availability, seatsIn } from './availability.js';
import { Diaries } from './diaries.js';

/** A search for a free room. It finds desks only by their type or id. Times without an offset are each hotel's own. */
@Injectable()
export class RoomSearch {
  constructor(
    private readonly availability: Availability,
    private readonly diaries: Diaries,
    private readonly directory: DirectoryView,
  ) {}

  /** Tells whether a room is a hit. Keep it briefly. */
  for(search: Vacancy, viewer: Viewer, leeway?: Partial<Asking>): (room: Room) => boolean {
    const { typeId, layout, capacity = 0 } = search;
    const isEquipped = withAmenities(search.amenities ?? []);
    const wishes = new Map<string, [Period, Asking]>();
    const house = this.diaries.house();
    const passes = ({ id: roomId, hotelId }: Room): boolean => {
      let wish = wishes.get(hotelId);
      if (!wish)
        wishes.set(hotelId, (wish = [this.periodAt(hotelId, search), { ...viewer.askingAt(hotelId), ...leeway }]));
      const [{ start, end }, asking] = wish;
      return this.availability.wouldPass({ roomId, start, end, layout }, asking, house);
    };
    return (room) =>
      (search.roomId ?? room.id) === room.id &&
      (!room.desk || (typeId ?? search.roomId) !== undefined) &&
      seatsIn(room, layout) >= capacity &&
      (typeId ?? room.typeId) === room.typeId &&
      isEquipped(room) &&
      viewer.may('view', room.hotelId) &&
      passes(room);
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
}
