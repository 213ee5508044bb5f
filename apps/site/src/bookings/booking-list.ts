import { Injectable } from '@nestjs/common';
import type { Booking, BookingsQuery, Page } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { cursorAt, startKeyIn } from '../http/paging.js';
import { Store } from '../replica/store.js';
import { BookingSearch } from '../search/booking-search.js';
import { fromRow, UNUSUAL, USUAL_LENGTH, type BookingRow } from './entities.js';
import { atHotels, boundsOf, filtersOf, hotelsOf, statusesOf } from './filters.js';
import { join, type Condition, type Selection } from './selection.js';

/** Lists bookings in start order, a page at a time. */
@Injectable()
export class BookingList {
  constructor(
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly search: BookingSearch,
  ) {}

  async page(query: BookingsQuery, caller: Caller): Promise<Page<Booking>> {
    const { q, limit } = query;
    const selection = this.#selectionOf(query, caller);
    const rows = q
      ? await this.#named(await this.search.candidates(q, query, selection, caller), query)
      : await this.#selected(selection, query);
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    return { items: rows.slice(0, limit).map(fromRow), next: last ? cursorAt(last) : null };
  }

  #named(ids: string[], { order, limit }: BookingsQuery): Promise<BookingRow[]> {
    return this.store.read(
      `SELECT * FROM booking WHERE id IN (SELECT value FROM json_each(?)) ORDER BY +start ${order}, id ${order} LIMIT ?`,
      [JSON.stringify(ids), limit + 1],
    );
  }

  #selected(selection: Selection, query: BookingsQuery): Promise<BookingRow[]> {
    const { order, limit } = query;
    const [usual, ...usualParameters] = selection.usual;
    const [long, ...longParameters] = selection.long;
    const [usualSource, longSource] = sourcesOf(query, selection);
    // With a bare parameter for its limit, SQLite would prepare it again for each call.
    const sql = `SELECT * FROM ${usualSource} WHERE ${usual} UNION ALL SELECT * FROM ${longSource} WHERE ${long}
      ORDER BY start ${order}, id ${order} LIMIT +?`;
    const parameters = [...usualParameters, ...longParameters, limit + 1];
    const places = (query.roomId ?? query.roomIds)?.split(',') ?? selection.hotels;
    return places === 'all' ? this.store.read(sql, parameters) : this.store.readAbout(places, sql, parameters);
  }

  #selectionOf(query: BookingsQuery, caller: Caller): Selection {
    const { order } = query;
    const hotels = hotelsOf(query, caller, this.directory.state.rooms);
    const { from, to, exactly } = this.#windowOf(query, hotels);
    const filters = [...filtersOf(query, hotels, caller), ...exactly];
    const { start: afterStart = 0, id: afterId } = startKeyIn(query) ?? {};
    if (afterId) filters.push([`(start, id) ${order === 'asc' ? '>' : '<'} (?, ?)`, afterStart, afterId]);

    // One range on the start, narrowed by the cursor, so that the index is read from the right place.
    const upTo = Math.min(to - 1, order === 'desc' && afterId ? afterStart : Infinity);
    const since = Math.max(from - USUAL_LENGTH, order === 'asc' && afterId ? afterStart : -Infinity);
    const usual = join([['start BETWEEN ? AND ?', since, upTo], ...filters], 'AND');
    const long = join([[`"end" - "start" > ${USUAL_LENGTH} AND start < ?`, from - USUAL_LENGTH], ...filters], 'AND');
    return { hotels, since, upTo, usual, long };
  }

  /** Bounds without an offset are each hotel's own time, so a list across zones has a window for each. */
  #windowOf(query: BookingsQuery, hotels: 'all' | string[]): { from: number; to: number; exactly: Condition[] } {
    const ids = hotels === 'all' ? [...this.directory.state.hotels.keys()] : hotels;
    const zones = new Set(ids.map((id) => this.directory.zoneOf(id)));
    const windows = [...(zones.size > 0 ? zones : ['UTC'])].map((zone) => ({ zone, ...boundsOf(query, zone) }));
    const from = Math.min(...windows.map((window) => window.from));
    const to = Math.max(...windows.map((window) => window.to));
    if (windows.every((window) => window.from === from && window.to === to))
      return { from, to, exactly: [['"end" > ?', from]] };
    const inZone = windows.map((window) =>
      join(
        [
          atHotels(ids.filter((id) => this.directory.zoneOf(id) === window.zone)),
          ['"end" > ? AND start < ?', window.from, window.to],
        ],
        'AND',
      ),
    );
    return { from, to, exactly: [join(inZone, 'OR')] };
  }
}

/** What to read for the bookings of usual length, and for the long ones. */
function sourcesOf(query: BookingsQuery, { hotels }: Selection): [usual: string, long: string] {
  const by = (index: string): string => `booking INDEXED BY ${index}`;
  if (query.seriesId ?? query.eventId) return [by('sqlite_autoindex_booking_1'), by('booking_long')];
  const rare = statusesOf(query).every((status) => status !== 'confirmed' && status !== 'cancelled');
  const unusual = `(SELECT * FROM ${by('booking_unusual')} WHERE ${UNUSUAL})`;
  // Without an end, a room's index would be read to its last booking for the few that match.
  if (query.roomId ?? query.roomIds)
    return [rare && !query.to ? unusual : by('booking_by_room'), by('booking_long_by_room')];
  if (rare) return [unusual, by('booking_long')];
  return [by(hotels !== 'all' && hotels.length === 1 ? 'booking_by_hotel' : 'booking_by_start'), by('booking_long')];
}
