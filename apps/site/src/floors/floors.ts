import { Injectable } from '@nestjs/common';
import type { Floor, Permission } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { compareIds } from '../http/paging.js';
import { Positions } from '../replica/positions.js';
import { notFound } from '../requests/refusals.js';

@Injectable()
export class Floors {
  constructor(
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
  ) {}

  /** From the lowest. */
  at(hotelId: string): Floor[] {
    return [...this.directory.state.floors.values()]
      .filter((floor) => floor.hotelId === hotelId)
      .toSorted((a, b) => a.level - b.level || compareIds(a.id, b.id));
  }

  /** A room that is drawn on several is on the lowest. */
  byRoom(hotelId: string): Map<string, Floor> {
    const floors = this.at(hotelId).toReversed();
    return new Map(floors.flatMap((floor) => floor.shapes.map(({ roomId }) => [roomId, floor] as const)));
  }

  async get(id: string, caller: Caller, permission: Permission): Promise<Floor> {
    const { floors } = this.directory.state;
    if (!floors.has(id)) await this.positions.catchUp();
    const floor = floors.get(id);
    if (!floor) throw notFound('floor', id);
    caller.require(permission, floor.hotelId);
    return floor;
  }
}
