import { Injectable } from '@nestjs/common';
import type { AvailabilityQuery, Page, Room, RoomsQuery, RoomView } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import { RoomSearch } from '../availability/room-search.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { pageById, pageOfDirectory } from '../http/paging.js';
import { RoomAddresses } from '../mailbox/room-addresses.js';
import { viewOfRoom } from './room-view.js';

/** The lists of rooms as a caller sees them, on the screen or in a file. */
@Injectable()
export class ListedRooms {
  constructor(
    private readonly search: RoomSearch,
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
    private readonly addresses: RoomAddresses,
  ) {}

  async all(query: RoomsQuery, caller: Caller): Promise<Page<RoomView>> {
    await this.lookup.filters(query, caller);
    const wanted = ({ hotelId, typeId, desk }: Room): boolean =>
      (desk ? (query.desks ?? 'false') !== 'false' : query.desks !== 'only') &&
      (query.typeId ?? typeId) === typeId &&
      caller.may('view', hotelId);
    const { items, next } = pageOfDirectory(this.directory.rooms(query.hotelId), query, wanted);
    return { items: items.map((room) => viewOfRoom(room, this.addresses)), next };
  }

  async free(query: AvailabilityQuery, caller: Caller): Promise<Page<RoomView>> {
    await this.lookup.filters(query, caller);
    // Anyone may ask what was free.
    const leeway = { mayBackdate: true, override: query.ignorePolicy === 'true' };
    const isHit = this.search.for({ ...query, amenities: query.amenities?.split(',') }, caller, leeway);
    const { items, next } = pageById(this.directory.rooms(query.hotelId), query, isHit);
    // A period that cannot be read is an error even where there is no room to try it on.
    if (items.length === 0) this.search.periodAt(query.hotelId ?? '', query);
    return { items: items.map((room) => viewOfRoom(room, this.addresses)), next };
  }
}
