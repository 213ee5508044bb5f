import { Batcher } from '@roomlog/log';
import type { Database } from '@roomlog/sqlite';
import { LRUCache } from 'lru-cache';

/** Each number of reads up to this is a statement of its own to keep prepared. */
const MOST_IN_A_TRIP = 8;

/**
 * Reads that differ only in their parameters share a trip to SQLite's threads. The driver runs a statement once in each
 * turn of the event loop at most, and the trip costs more than a short list does.
 */
export class SharedReads {
  readonly #batchers = new LRUCache<string, Batcher<unknown[], object[]>>({
    max: 50,
    memoMethod: (sql) => new Batcher((askers) => this.#readFor(sql, askers), MOST_IN_A_TRIP),
  });

  constructor(private readonly database: Database) {}

  /**
   * Each row comes with one more column, `asker`.
   * @param sql has unnumbered parameters, and a LIMIT, without which SQLite drops the order of a subquery
   */
  read<Row>(sql: string, parameters: unknown[]): Promise<Row[]> {
    return this.#batchers.memo(sql).add(parameters) as Promise<Row[]>;
  }

  async #readFor(sql: string, askers: unknown[][]): Promise<object[][]> {
    const answers = askers.map((): object[] => []);
    const all = askers.map((_, asker) => `SELECT ${asker} AS asker, * FROM (${sql})`).join(' UNION ALL ');
    for (const row of await this.database.read<{ asker: number }>(all, askers.flat())) answers[row.asker]?.push(row);
    return answers;
  }
}
