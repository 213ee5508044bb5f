import { Injectable } from '@nestjs/common';
import { GUEST_ACTOR, LAYOUTS } from '@roomlog/contracts';
import type { FreeTimes, FreeTimesQuery, Hotel, PublicHotel, PublicRoom, Room } from '@roomlog/contracts';
import { freeTimesOn, guestAsking, type Claim } from '@roomlog/domain';
import { Availability } from '../availability/availability.js';
import { Diaries } from '../availability/diaries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { PersonalValues } from '../replica/personal-values.js';
import { formatPeriod, parseTime } from '../time/hotel-time.js';
import { guestProblemOf, notOffered } from './guest-refusals.js';

const ifSet = (limit: number | 'none'): number | undefined => (limit === 'none' ? undefined : limit);

/** All that the public may know of a hotel. It never waits for the log, as its callers could make it do so at will. */
@Injectable()
export class Showcase {
  constructor(
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly availability: Availability,
    private readonly values: PersonalValues,
  ) {}

  hotel(id: string): Hotel {
    const hotel = this.directory.state.hotels.get(id);
    if (!hotel?.guestBooking || hotel.retired) throw notOffered();
    return hotel;
  }

  room(id: string): { room: Room; hotel: Hotel } {
    const room = this.directory.state.rooms.get(id);
    if (!room || !this.#isOffered(room)) throw notOffered();
    return { room, hotel: this.hotel(room.hotelId) };
  }

  viewOf({ id, name, timeZone }: Hotel): PublicHotel {
    return { id, name, timeZone, rooms: this.#roomsOf(id).map((room) => this.#viewOfRoom(room)) };
  }

  freeTimes({ id, timeZone }: Hotel, { date, layout }: FreeTimesQuery): FreeTimes[] {
    const midnight = parseTime(date, 'UTC', 'date');
    const [house, asking] = [this.diaries.house(), guestAsking({ now: Date.now(), actor: GUEST_ACTOR })];
    return this.#roomsOf(id)
      .filter(({ layouts }) => !layout || layouts?.[layout])
      .map(({ id: roomId }) => {
        const isKnown = this.availability.isFollowed(roomId, house);
        const free = isKnown ? freeTimesOn(house, { roomId, layout }, midnight, asking) : [];
        return { roomId, free: free.map((period) => formatPeriod(period, timeZone)) };
      });
  }

  requireFree(claim: Claim): void {
    const house = this.diaries.house();
    const breach = this.availability.breachOf(claim, guestAsking({ now: Date.now(), actor: GUEST_ACTOR }), house);
    if (breach) throw guestProblemOf(breach, house.rulesIn(claim.roomId));
  }

  async photo(roomId: string, photoId: string): Promise<Buffer> {
    const value = this.room(roomId).room.photos?.find(({ id }) => id === photoId)?.value;
    const photo = value && (await this.values.read([value])).get(value)?.photo;
    if (!photo) throw notOffered();
    return Buffer.from(photo, 'base64');
  }

  #roomsOf(hotelId: string): Room[] {
    return this.directory.rooms(hotelId).filter((room) => this.#isOffered(room));
  }

  #isOffered(room: Room): boolean {
    return !room.retired && !room.desk && this.directory.rulesOf(room).policy.bookableBy === 'member';
  }

  #viewOfRoom(room: Room): PublicRoom {
    const { id, name, capacity, amenities = [], photos = [], layouts = {} } = room;
    const { policy } = this.directory.rulesOf(room);
    return {
      id,
      name,
      capacity,
      layouts: LAYOUTS.flatMap((each) => (layouts[each] ? { name: each, capacity: layouts[each].capacity } : [])),
      amenities,
      photos: photos.map((photo) => photo.id),
      shortestMinutes: ifSet(policy.shortestMinutes),
      longestMinutes: ifSet(policy.longestMinutes),
      cancellationMinutes: ifSet(policy.cancellationMinutes),
    };
  }
}
