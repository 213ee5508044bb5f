import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { entryOf, tagsOf } from '@roomlog/audit';
import { LAST_INSTANT, type Decision, type Instant } from '@roomlog/contracts';
import { migration, type Database } from '@roomlog/sqlite';
import { DirectoryView } from '../directory/directory-view.js';
import { Readiness } from '../health/readiness.js';
import { decisionKey } from '../replica/entities.js';
import { Replica } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { SiteSettings } from '../site-settings.js';
import { TrailingIndex, type Indexed } from '../trailing/trailing-index.js';

/**
 * A row's key is its time, shifted by this many bits, plus a count within that millisecond. FTS5 gives its hits in key
 * order, so a page costs the same however long the log is. Keys are too large for JavaScript, and never leave SQL.
 */
const BITS = 18;

const first = migration('Audit1798906000000', [
  `CREATE TABLE "checkpoint" ("partition" integer PRIMARY KEY NOT NULL, "number" integer NOT NULL, "hash" text NOT NULL)`,
  `CREATE TABLE "entry" ("key" integer PRIMARY KEY NOT NULL, "decision" integer NOT NULL)`,
  `CREATE VIRTUAL TABLE "tags" USING fts5(words, tokenize = "ascii tokenchars '-_:'", content = '', detail = none,
    columnsize = 0)`,
]);

/** Where an entry stands in the order of the audit, which is the same at every site. */
export interface Place {
  readonly at: Instant;
  /** See `decisionKey`. */
  readonly decision: number;
}

/** Finds entries by their tags. It holds only ids. */
@Injectable()
export class AuditIndex extends TrailingIndex implements OnApplicationShutdown {
  /** A room's own partition can be folded before the directory's. */
  readonly #configured = new Map<string, string>();

  constructor(
    settings: SiteSettings,
    replica: Replica,
    readiness: Readiness,
    store: Store,
    private readonly directory: DirectoryView,
  ) {
    super(settings, replica, readiness, store, {
      name: 'audit',
      schema: { entities: [], migrations: [first] },
      step: 1000,
    });
  }

  readonly hotelOf = (roomId: string): string | undefined =>
    this.directory.state.rooms.get(roomId)?.hotelId ?? this.#configured.get(roomId);

  onApplicationShutdown(): Promise<void> {
    return this.close();
  }

  protected index(partition: number, decisions: readonly Decision[]): Promise<Indexed> {
    const rows = decisions.map((decision) => {
      const entry = entryOf(partition, decision);
      for (const event of entry.events)
        if (event.type === 'RoomConfigured') this.#configured.set(event.roomId, event.settings.hotelId);
      return [inRange(decision.at), decisionKey(partition, decision.n), [...tagsOf(entry, this.hotelOf)].join(' ')];
    });
    const parameters = [JSON.stringify(rows)];
    const keyed = `SELECT coalesce((SELECT max(key) FROM entry WHERE key BETWEEN first AND first + ${2 ** BITS - 1}), first)
        + row_number() OVER (PARTITION BY first ORDER BY decision) AS place, decision, words
      FROM (SELECT (value ->> 0) << ${BITS} AS first, value ->> 1 AS decision, value ->> 2 AS words FROM jsonb_each(?))`;
    const statements = [
      // FTS5 starts a new segment whenever a key is lower than the one before.
      { sql: `INSERT INTO tags (rowid, words) SELECT place, words FROM (${keyed}) ORDER BY place`, parameters },
      { sql: `INSERT INTO entry SELECT place, decision FROM (${keyed})`, parameters },
    ];
    return Promise.resolve({ taken: decisions.length, statements });
  }
}

const inRange = (instant: Instant): Instant => Math.min(Math.max(instant, 0), LAST_INSTANT);

/**
 * The newest entries from `from` up to and including `last` that have a tag of each clause, newest first. There can be more
 * than `limit`, as a millisecond is never split. Tags match in either case, so the caller checks them.
 */
export async function placesIn(
  index: Database,
  clauses: readonly (readonly string[])[],
  { from = 0, last = LAST_INSTANT, limit = -1 }: { from?: Instant; last?: Instant; limit?: number } = {},
): Promise<Place[]> {
  const match = clauses.map((tags) => `(${tags.map((tag) => `"${tag}"`).join(' OR ')})`).join(' AND ');
  const read = (since: Instant, until: Instant, most: number): Promise<Place[]> =>
    index.read<Place>(
      `SELECT key >> ${BITS} AS at, decision FROM tags CROSS JOIN entry ON key = tags.rowid
       WHERE tags MATCH ? AND tags.rowid >= (? << ${BITS}) AND tags.rowid < (? << ${BITS}) ORDER BY tags.rowid DESC LIMIT ?`,
      [match, inRange(since), inRange(until + 1), most],
    );
  const newest = await read(from, last, limit);
  const cut = newest.length === limit ? newest.at(-1)?.at : undefined;
  const places = cut === undefined ? newest : [...newest.filter(({ at }) => at > cut), ...(await read(cut, cut, -1))];
  return places.toSorted((a, b) => b.at - a.at || b.decision - a.decision);
}
