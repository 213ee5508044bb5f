import { bookingStatus, LIVE_STATUSES, type BookingsQuery, type ChangesQuery, type Room } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import { invalid } from '../http/problem.js';
import { parseBound } from '../time/hotel-time.js';
import { inSeries, join, type Condition } from './selection.js';

const GROUPS: Record<string, readonly string[]> = {
  live: LIVE_STATUSES,
  all: bookingStatus.exclude(['draft', 'abandoned']).options,
};

export function statusesOf({ status }: Pick<BookingsQuery, 'status'>): string[] {
  return [...new Set(status.split(',').flatMap((each) => GROUPS[each] ?? each))];
}

export function hotelsOf(
  { hotelId, roomId, roomIds }: ChangesQuery,
  caller: Caller,
  rooms: ReadonlyMap<string, Room>,
): 'all' | string[] {
  if (hotelId) return [hotelId];
  const named = (roomId ?? roomIds)?.split(',');
  if (!named) return caller.hotelsWhere('view');
  return [...new Set(named.flatMap((id) => rooms.get(id)?.hotelId ?? []))];
}

export function boundsOf(query: ChangesQuery, zone: string): { from: number; to: number } {
  const from = query.from === undefined ? 0 : parseBound(query.from, zone, 'from');
  const to = query.to === undefined ? Number.MAX_SAFE_INTEGER : parseBound(query.to, zone, 'to');
  if (to < from && query.from) throw invalid({ field: 'to', message: 'must not be before "from"' });
  return { from, to };
}

export const atHotels = (ids: readonly string[]): Condition =>
  ids.length === 1 ? ['hotelId = ?', ids[0]] : ['+hotelId IN (SELECT value FROM json_each(?))', JSON.stringify(ids)];

/** All of a query but its period and its words. */
export function filtersOf(query: BookingsQuery, hotels: 'all' | string[], caller: Caller): Condition[] {
  const { roomId, roomIds, seriesId, eventId, bookedBy } = query;
  const statuses = statusesOf(query);
  const filters: Condition[] = [[`status IN (${statuses.map(() => '?').join()})`, ...statuses]];
  if (hotels !== 'all') filters.push(atHotels(hotels));
  if (roomId) filters.push(['roomId = ?', roomId]);
  if (roomIds) filters.push(['roomId IN (SELECT value FROM json_each(?))', JSON.stringify(roomIds.split(','))]);
  for (const id of [seriesId, eventId]) if (id) filters.push(inSeries(id));
  if (bookedBy) {
    const booker = bookedBy === 'me' ? caller.id : bookedBy;
    filters.push(['? IN (bookedBy, bookedFor)', booker]);
    // The filter itself must not tell whose a private booking is.
    const served = booker === caller.id ? 'all' : caller.hotelsWhere('serve');
    if (served !== 'all') filters.push(join([['NOT private'], atHotels(served)], 'OR'));
  }
  return filters;
}
