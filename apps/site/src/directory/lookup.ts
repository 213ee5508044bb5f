import { Injectable } from '@nestjs/common';
import { permits } from '@roomlog/contracts';
import type { Hotel, Permission, Room, RoomType, Subject, User } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import { Positions } from '../replica/positions.js';
import { notFound } from '../requests/refusals.js';
import { DirectoryView } from './directory-view.js';

/** Finds what a request names, and checks that the caller may act there. */
@Injectable()
export class Lookup {
  constructor(
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
  ) {}

  async hotel(id: string, caller: Caller, permission: Permission): Promise<Hotel> {
    caller.require(permission, id);
    return this.#find('hotel', this.directory.state.hotels, id);
  }

  async room(id: string, caller: Caller, permission: Permission): Promise<Room> {
    const { rooms } = this.directory.state;
    const room = rooms.get(id) ?? (await this.#find('room', rooms, id));
    caller.require(permission, room.hotelId);
    return room;
  }

  roomType(id: string): Promise<RoomType> {
    return this.#find('room-type', this.directory.state.roomTypes, id);
  }

  /** A person, and never an API key. */
  async user(id: string): Promise<User> {
    const user = await this.#find('user', this.directory.state.users, id);
    if (user.kind === 'key') throw notFound('user', id);
    return user;
  }

  /** One whom staff can name at a hotel: to book for, as a host, or for a repair. */
  async colleague(id: string, caller: Caller, hotelId: string): Promise<void> {
    caller.require('serve', hotelId);
    const { roles, retired } = await this.user(id);
    if (retired || !permits(roles, 'book', hotelId)) throw notFound('user', id);
  }

  /** Checks the filters of a list: a misspelt id should not pass for an empty result. */
  async filters(
    { hotelId, roomId, typeId }: { hotelId?: string; roomId?: string; typeId?: string },
    caller: Caller,
  ): Promise<void> {
    if (hotelId !== undefined) await this.hotel(hotelId, caller, 'view');
    if (roomId !== undefined) await this.room(roomId, caller, 'view');
    if (typeId !== undefined) await this.roomType(typeId);
  }

  async #find<Item>(subject: Subject, items: ReadonlyMap<string, Item>, id: string): Promise<Item> {
    if (!items.has(id)) await this.positions.catchUp();
    const item = items.get(id);
    if (!item) throw notFound(subject, id);
    return item;
  }
}
