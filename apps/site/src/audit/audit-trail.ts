import { Injectable } from '@nestjs/common';
import { names, viewOf, type Filter, type Story } from '@roomlog/audit';
import type { AuditEntry, AuditFilters } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { Problem } from '../http/problem.js';
import { parseBound } from '../time/hotel-time.js';
import type { Place } from './audit-index.js';
import { Lenses } from './lenses.js';
import { placeOf, Stories } from './stories.js';

export interface Placed {
  readonly place: Place;
  readonly view: AuditEntry;
}

interface Reading {
  readonly after?: Place;
  readonly mostSubjects?: number;
}

/** The audit as one user may read it. */
@Injectable()
export class AuditTrail {
  constructor(
    private readonly directory: DirectoryView,
    private readonly lookup: Lookup,
    private readonly stories: Stories,
    private readonly lenses: Lenses,
  ) {}

  /** Newest first. What is wrong with the filters is thrown before anything is read. */
  async read(caller: Caller, filters: AuditFilters, reading: Reading = {}): Promise<AsyncIterable<Placed[]>> {
    const { hotelId, roomId, from, to } = filters;
    const hotel = hotelId === undefined ? undefined : await this.lookup.hotel(hotelId, caller, 'audit');
    const room = roomId === undefined ? undefined : await this.lookup.room(roomId, caller, 'audit');
    const own = caller.hotelsWhere('audit');
    const hotelIds = hotel ? [hotel.id] : own === 'all' ? undefined : [...new Set(own)];
    const only = room?.hotelId ?? (hotelIds?.length === 1 ? hotelIds[0] : undefined);
    const zone = filters.timeZone ?? this.directory.zoneOf(only ?? '');
    const filter: Filter = {
      ...filters,
      hotelIds,
      from: from === undefined ? undefined : parseBound(from, zone, 'from'),
      to: to === undefined ? undefined : parseBound(to, zone, 'to'),
    };
    return this.#show(await this.stories.matching(filter, reading.after), caller, filter, zone, reading);
  }

  async *#show(
    chunks: AsyncIterable<Story[]>,
    caller: Caller,
    { userId, bookingId }: Filter,
    zone: string,
    { mostSubjects }: Reading,
  ): AsyncIterable<Placed[]> {
    const showing = { focus: bookingId?.toUpperCase(), mostSubjects };
    for await (const stories of chunks) {
      // An export can take long.
      const roles = this.directory.viewer(caller.id)?.user.roles;
      if (JSON.stringify(roles) !== JSON.stringify(caller.user.roles))
        throw new Problem(403, 'forbidden', 'Your roles changed in the meantime. Try again.');
      const lens = await this.lenses.lensFor(caller, stories, zone);
      yield stories
        .map((story) => ({ place: placeOf(story.entry), view: viewOf(story, lens, showing) }))
        .filter(({ view }) => userId === undefined || names(view, userId));
    }
  }
}
