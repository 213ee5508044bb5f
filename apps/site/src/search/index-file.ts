import { LAST_INSTANT, type Booking } from '@roomlog/contracts';
import { migration, type Schema, type Statement } from '@roomlog/sqlite';
import type { Values } from '../replica/personal-values.js';
import { wordsFor } from './entry.js';

const first = migration('Search1798890000000', [
  `CREATE TABLE "checkpoint" ("partition" integer PRIMARY KEY NOT NULL, "number" integer NOT NULL, "hash" text NOT NULL)`,
  `CREATE TABLE "entry" ("key" integer PRIMARY KEY NOT NULL, "id" text NOT NULL UNIQUE, "roomId" text NOT NULL,
    "hotelId" text NOT NULL, "start" integer NOT NULL, "end" integer NOT NULL, "status" text NOT NULL,
    "private" boolean NOT NULL, "bookedBy" text NOT NULL, "customerValue" text NOT NULL)`,
  `CREATE VIRTUAL TABLE "words" USING fts5(number, title, name, phone, tags, tokenize = 'ascii', columnsize = 0)`,
]);

/** FTS5 cannot add a column, so the index is emptied, and fills again from the replica. */
const notes = migration('SearchNotes1798894000000', [
  `DROP TABLE "words"`,
  `CREATE VIRTUAL TABLE "words" USING fts5(number, title, note, name, phone, tags, tokenize = 'ascii', columnsize = 0)`,
  `DELETE FROM "entry"`,
  `ALTER TABLE "entry" ADD COLUMN "bookedFor" text`,
  `DELETE FROM "checkpoint"`,
]);

export const INDEX_SCHEMA: Schema = { entities: [], migrations: [first, notes] };

const KEYS_A_MINUTE = 2 ** 23;

/**
 * The keys of the bookings that start in the same minute as an instant. FTS5 gives its hits in key order, so a page of
 * them costs the same however many more there are.
 */
export function keysAt(instant: number): { first: number; last: number } {
  const minute = Math.floor(Math.min(Math.max(instant, 0), LAST_INSTANT) / 60_000);
  return { first: minute * KEYS_A_MINUTE, last: (minute + 1) * KEYS_A_MINUTE - 1 };
}

export function removing(bookingIds: readonly string[]): Statement[] {
  const parameters = [JSON.stringify(bookingIds)];
  const named = 'id IN (SELECT value FROM json_each(?))';
  return [
    { sql: `DELETE FROM words WHERE rowid IN (SELECT key FROM entry WHERE ${named})`, parameters },
    { sql: `DELETE FROM entry WHERE ${named}`, parameters },
  ];
}

export function adding(bookings: readonly Booking[], values: Values): Statement[] {
  const entries = bookings.map(({ id, roomId, hotelId, start, end, status, bookedBy, ...rest }) => {
    const columns = [
      id,
      roomId,
      hotelId,
      start,
      end,
      status,
      rest.private,
      bookedBy,
      rest.values.customer,
      rest.bookedFor,
    ];
    return [keysAt(start).first, ...columns];
  });
  const words = bookings.map((booking) => ({ id: booking.id, ...wordsFor(booking, values) }));
  return [
    {
      sql: `INSERT INTO entry SELECT
              coalesce((SELECT max(key) FROM entry WHERE key BETWEEN first AND first + ${KEYS_A_MINUTE - 1}), first)
                + row_number() OVER (PARTITION BY first),
              value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, value ->> 6, value ->> 7, value ->> 8,
              value ->> 9, value ->> 10
            FROM (SELECT value ->> 0 AS first, value FROM jsonb_each(?))`,
      parameters: [JSON.stringify(entries)],
    },
    {
      // FTS5 starts a new segment whenever a key is lower than the one before.
      sql: `INSERT INTO words (rowid, number, title, note, name, phone, tags)
            SELECT entry.key, value ->> 'number', value ->> 'title', value ->> 'note', value ->> 'name',
              value ->> 'phone', value ->> 'tags'
            FROM jsonb_each(?) CROSS JOIN entry ON entry.id = value ->> 'id' ORDER BY entry.key`,
      parameters: [JSON.stringify(words)],
    },
  ];
}
