import { Controller, Get, Query } from '@nestjs/common';
import {
  availabilityQuery,
  pageOf,
  roomView,
  type AvailabilityQuery,
  type Page,
  type RoomView,
} from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Gives } from '../http/openapi.js';
import { pageById } from '../http/paging.js';
import { viewOfRoom } from '../rooms/room-view.js';
import { RoomSearch } from './room-search.js';

@Controller('availability')
export class AvailabilityController {
  constructor(
    private readonly search: RoomSearch,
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
    // Anyone may ask what was free.
    const leeway = { mayBackdate: true, override: query.ignorePolicy === 'true' };
    const isHit = this.search.for({ ...query, amenities: query.amenities?.split(',') }, caller, leeway);
    const { items, next } = pageById(this.directory.rooms(query.hotelId), query, isHit);
    // A period that cannot be read is an error even where there is no room to try it on.
    if (items.length === 0) this.search.periodAt(query.hotelId ?? '', query);
    return { items: items.map(viewOfRoom), next };
  }
}
