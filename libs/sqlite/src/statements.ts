import { LRUCache } from 'lru-cache';
import type sqlite3 from 'sqlite3';
import type { DataSource } from 'typeorm';
import type { SqliteDriver } from 'typeorm/driver/sqlite/SqliteDriver.js';
import { noteFailure } from './corruption.js';

interface Prepared {
  readonly statement: sqlite3.Statement;
  /** The driver never answers the calls on a statement that it could not prepare. */
  readonly ready: Promise<void>;
}

/**
 * Keeps a connection's statements prepared. TypeORM prepares each afresh, which is one more trip to the thread pool, and
 * finalises it on the event loop, where that waits for any other query on the connection.
 */
export class Statements {
  readonly #prepared = new LRUCache<string, Prepared>({ max: 600, dispose: ({ statement }) => statement.finalize() });
  #closed = false;

  constructor(
    private readonly file: string,
    private readonly connection: DataSource,
  ) {}

  run<Row>(sql: string, parameters: unknown[] = []): Promise<Row[]> {
    if (this.#closed) return Promise.reject(new Error(`${this.file} is closed`));
    const prepared = this.#prepared.get(sql) ?? this.#prepare(sql);
    return new Promise((resolve, reject) => {
      const fail = (error: Error): void => {
        // One that was interrupted would keep its locks.
        if (this.#prepared.peek(sql) === prepared) this.#prepared.delete(sql);
        noteFailure(this.file, error);
        reject(error);
      };
      prepared.statement.all<Row>(parameters, (error, rows) => (error ? fail(error) : resolve(rows)));
      prepared.ready.catch(fail);
    });
  }

  #prepare(sql: string): Prepared {
    const database = (this.connection.driver as SqliteDriver).databaseConnection as sqlite3.Database;
    let settle: (error: Error | null) => void;
    const ready = new Promise<void>((resolve, reject) => (settle = (error) => (error ? reject(error) : resolve())));
    const prepared = { statement: database.prepare(sql, (error) => settle(error)), ready };
    this.#prepared.set(sql, prepared);
    return prepared;
  }

  /** Closes the connection too, after the calls under way. */
  close(): Promise<void> {
    this.#closed = true;
    this.#prepared.clear();
    return this.connection.destroy();
  }
}
