import { Injectable } from '@nestjs/common';
import type { AvailabilityQuery, Page, Room, RoomsQuery, RoomView } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import type { Listing } from '../availability/listings.js';
import { RoomSearch } from '../availability/room-search.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { pageOfDirectory } from '../http/paging.js';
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
    const { items, next } = await this.#findFree(query, caller);
    return { items: items.map(({ room }) => viewOfRoom(room, this.addresses)), next };
  }

  /** The same as JSON. Writing out a thousand rooms costs far more than finding them, so each one's is kept. */
  async freeAsJson(query: AvailabilityQuery, caller: Caller): Promise<Buffer> {
    const { items, next } = await this.#findFree(query, caller);
    const parts: Buffer[] = [Buffer.from('{"items":[')];
    for (const listing of items) {
      const json = (listing.json ??= Buffer.from(`,${JSON.stringify(viewOfRoom(listing.room, this.addresses))}`));
      parts.push(parts.length === 1 ? json.subarray(1) : json);
    }
    parts.push(Buffer.from(`],"next":${JSON.stringify(next)}}`));
    return Buffer.concat(parts);
  }

  async #findFree(query: AvailabilityQuery, caller: Caller): Promise<Page<Listing>> {
    await this.lookup.filters(query, caller);
    // Anyone may ask what was free.
    const leeway = { mayBackdate: true, override: query.ignorePolicy === 'true' };
    const page = this.search.page({ ...query, amenities: query.amenities?.split(',') }, query, caller, leeway);
    // A period that cannot be read is an error even where there is no room to try it on.
    if (page.items.length === 0) this.search.periodAt(query.hotelId ?? '', query);
    return page;
  }
}
