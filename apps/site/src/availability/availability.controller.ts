import { Controller, Get, Query } from '@nestjs/common';
import {
  availabilityQuery,
  pageOf,
  roomView,
  type AvailabilityQuery,
  type Page,
  type Period,
  type Room,
  type RoomView,
} from '@roomlog/contracts';
import { withAmenities, type Asking } from '@roomlog/domain';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { pageById } from '../http/paging.js';
import { problemOf } from '../requests/refusals.js';
import { viewOfRoom } from '../rooms/room-view.js';
import { parsePeriod } from '../time/hotel-time.js';
import { Availability, seatsIn } from './availability.js';
import { Diaries } from './diaries.js';

@Controller('availability')
export class AvailabilityController {
  constructor(
    private readonly availability: Availability,
    private readonly diaries: Diaries,
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
  ) {}

  @Get()
  @Access('view')
  @Gives(
    "The rooms that the caller could book for a whole period. Without offsets it is each hotel's own time",
    pageOf(roomView),
  )
  async findFreeRooms(
    @TheCall() { caller }: Call,
    @Query({ schema: availabilityQuery }) query: AvailabilityQuery,
  ): Promise<Page<RoomView>> {
    await this.lookup.filters(query, caller);
    const { hotelId, typeId, layout, capacity = 0 } = query;
    const isEquipped = withAmenities(query.amenities?.split(',') ?? []);
    const wishes = new Map<string, [Period, Asking]>();
    const wishAt = (hotel: string): [Period, Asking] => {
      let wish = wishes.get(hotel);
      if (wish) return wish;
      const period = parsePeriod(query, this.directory.zoneOf(hotel));
      if (period.end <= period.start) throw problemOf({ reason: 'empty-period' });
      // Anyone may ask what was free.
      wish = [period, { ...caller.askingAt(hotel), mayBackdate: true, override: query.ignorePolicy === 'true' }];
      wishes.set(hotel, wish);
      return wish;
    };
    const house = this.diaries.house();
    const passes = ({ id: roomId, hotelId: hotel }: Room): boolean => {
      const [{ start, end }, asking] = wishAt(hotel);
      return this.availability.wouldPass({ roomId, start, end, layout }, asking, house);
    };
    const { items, next } = pageById(
      this.directory.rooms(hotelId),
      query,
      (candidate) =>
        seatsIn(candidate, layout) >= capacity &&
        (typeId ?? candidate.typeId) === candidate.typeId &&
        isEquipped(candidate) &&
        caller.may('view', candidate.hotelId) &&
        passes(candidate),
    );
    // A period that cannot be read is an error even where there is no room to try it on.
    if (wishes.size === 0) wishAt(hotelId ?? '');
    return { items: items.map(viewOfRoom), next };
  }
}
