import { bookingStatus, LIVE_STATUSES, type BookingsQuery } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import { inSeries, join, type Condition } from './selection.js';

const GROUPS: Record<string, readonly string[]> = {
  live: LIVE_STATUSES,
  all: bookingStatus.exclude(['draft', 'abandoned']).options,
};

export function statusesOf({ status }: Pick<BookingsQuery, 'status'>): string[] {
  return [...new Set(status.split(',').flatMap((each) => GROUPS[each] ?? each))];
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
