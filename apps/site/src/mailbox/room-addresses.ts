import { Injectable } from '@nestjs/common';
import type { Room } from '@roomlog/contracts';
import { DirectoryView } from '../directory/directory-view.js';
import { SiteSettings } from '../site-settings.js';

/** The address at which each room is invited. */
@Injectable()
export class RoomAddresses {
  #index: { readonly of: readonly Room[]; readonly rooms: Map<string, Room | undefined> } | undefined;

  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
  ) {}

  of({ id }: Room): string | undefined {
    const address = this.#byPattern(id);
    return address && this.roomAt(address) ? address : undefined;
  }

  /** Calendars change an address's case at will, so two rooms whose ids differ in nothing else have none. */
  roomAt(address: string): Room | undefined {
    const all = this.directory.rooms();
    if (this.#index?.of !== all) {
      const rooms = new Map<string, Room | undefined>();
      for (const room of all) {
        const own = this.#byPattern(room.id);
        if (own) rooms.set(own, rooms.has(own) ? undefined : room);
      }
      this.#index = { of: all, rooms };
    }
    return this.#index.rooms.get(address.toLowerCase());
  }

  #byPattern(roomId: string): string | undefined {
    return this.settings.roomAddress?.replace('{room}', roomId).toLowerCase();
  }
}
