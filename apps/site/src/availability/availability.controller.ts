import { Controller, Get, Query } from '@nestjs/common';
import {
  availabilityQuery,
  pageOf,
  roomView,
  type AvailabilityQuery,
  type Page,
  type Period,
  type RoomView,
} from '@roomlog/contracts';
import { withAmenities } from '@roomlog/domain';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { pageById } from '../http/paging.js';
import { problemOf } from '../requests/refusals.js';
import { viewOfRoom } from '../rooms/room-view.js';
import { parsePeriod } from '../time/hotel-time.js';
import { Availability } from './availability.js';

@Controller('availability')
export class AvailabilityController {
  constructor(
    private readonly availability: Availability,
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
  ) {}

  @Get()
  @Access('view')
  @Gives("The rooms that are free for a whole period. Without offsets it is each hotel's own time", pageOf(roomView))
  async findFreeRooms(
    @TheCall() { caller }: Call,
    @Query({ schema: availabilityQuery }) query: AvailabilityQuery,
  ): Promise<Page<RoomView>> {
    await this.lookup.filters(query, caller);
    const { hotelId, typeId, capacity = 0 } = query;
    const isEquipped = withAmenities(query.amenities?.split(',') ?? []);
    const periods = new Map<string, Period>();
    const periodAt = (hotel: string): Period => {
      let period = periods.get(hotel);
      if (!period) periods.set(hotel, (period = parsePeriod(query, this.directory.zoneOf(hotel))));
      if (period.end <= period.start) throw problemOf({ reason: 'empty-period' });
      return period;
    };
    const { items, next } = pageById(
      this.directory.rooms(hotelId),
      query,
      (candidate) =>
        candidate.capacity >= capacity &&
        (typeId ?? candidate.typeId) === candidate.typeId &&
        isEquipped(candidate) &&
        caller.may('view', candidate.hotelId) &&
        this.availability.isFree(candidate, periodAt(candidate.hotelId)),
    );
    // A period that cannot be read is an error even where there is no room to try it on.
    if (periods.size === 0) periodAt(hotelId ?? '');
    return { items: items.map(viewOfRoom), next };
  }
}
