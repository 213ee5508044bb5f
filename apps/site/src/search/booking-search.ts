import { Injectable } from '@nestjs/common';
import type { BookingsQuery } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import type { BookingRow } from '../bookings/entities.js';
import { statusesOf } from '../bookings/filters.js';
import type { Condition, Selection } from '../bookings/selection.js';
import { tag } from './entry.js';
import { keysAt } from './index-file.js';
import { allOf, atHotels, bookingMatch, tagged, type Match } from './match.js';
import { SearchIndex } from './search-index.js';

type Hit = Pick<BookingRow, 'id' | 'start'>;

@Injectable()
export class BookingSearch {
  constructor(private readonly index: SearchIndex) {}

  /** The ids of the page's bookings and of the one after it, among a few more and in no order. */
  async candidates(text: string, query: BookingsQuery, selection: Selection, caller: Caller): Promise<string[]> {
    const database = await this.index.current();
    const { order, limit } = query;
    const { hotels, since, upTo, usual, long } = selection;
    const hits = (match: Match, from: number, to: number, where: Condition, by: string): Promise<Hit[]> =>
      database.read(
        // FTS5 makes use of a bound only if it is an integer, and large numbers are bound as reals.
        `SELECT id, start FROM words CROSS JOIN entry ON key = words.rowid
         WHERE words MATCH ? AND words.rowid BETWEEN CAST(? AS INTEGER) AND CAST(? AS INTEGER) AND ${where[0]}
         ORDER BY ${by} LIMIT ?`,
        [match, keysAt(from).first, keysAt(to).last, ...where.slice(1), limit + 1],
      );
    const exactOrder = `start ${order}, id ${order}`;

    const match = allOf([bookingMatch(text, caller), ...narrowing(query, hotels, caller)]);
    const found = await hits(match, since, upTo, usual, `words.rowid ${order}`);
    // Keys are in order only down to the minute, so the minute in which the page ends is read again.
    const last = found[limit];
    if (last) found.push(...(await hits(match, last.start, last.start, usual, exactOrder)));
    if (since > 0) found.push(...(await hits(allOf([tagged(tag('long')), match]), 0, upTo, long, exactOrder)));
    return found.map(({ id }) => id);
  }
}

/** Repeats the filters as tags, which spares a visit to every booking that has a common word. */
function narrowing(query: BookingsQuery, hotels: Selection['hotels'], caller: Caller): Match[] {
  const { bookedBy } = query;
  const statuses = statusesOf(query);
  const rooms = (query.roomId ?? query.roomIds)?.split(',');
  const matches: Match[] = [];
  if (rooms) matches.push(tagged(...rooms.map((id) => tag('room', id))));
  else if (hotels !== 'all') matches.push(atHotels(hotels));
  if (!statuses.includes('confirmed')) matches.push(tagged(...statuses.map((status) => tag('status', status))));
  if (bookedBy) matches.push(tagged(tag('booker', bookedBy === 'me' ? caller.id : bookedBy)));
  return matches;
}
