import type { DataSource, EntityManager, EntityTarget } from 'typeorm';
import { connectTo } from './connection.js';
import { RowBatch, type Statement } from './row-batch.js';
import { ANY_SCHEMA, checkVersion, type Schema } from './schema.js';

export interface DatabaseOptions {
  /** Whether a commit waits for the disk. Without it a power cut can lose the last commits, but no more. */
  readonly durable?: boolean;
  /** Reads beside the process that writes the file. */
  readonly readOnly?: boolean;
  /** For a new file that is thrown away unless all goes well. It has no journal, and nothing waits for the disk. */
  readonly bulk?: boolean;
}

export type OnConflict = 'ABORT' | 'REPLACE' | 'IGNORE';

const BUSY_PATIENCE = 5000;
/** Writes wait meanwhile. */
const WAL_PATIENCE = 200;

/**
 * SQL for a text that is padded with spaces to the length of a column. SQLite writes a row of the same size right over the
 * old one, so in a table that only grows at its end nothing of that is left.
 */
export const asLongAs = (column: string, text: string): string => `printf('%-*s', octet_length(${column}), ${text})`;

/**
 * A SQLite file in WAL mode. A TypeORM DataSource is one connection, on which concurrent transactions interleave,
 * so writes take turns on one and reads have another.
 */
export class Database {
  #lastWrite: Promise<unknown> = Promise.resolve();
  #walTimer: NodeJS.Timeout | undefined;
  #closed = false;

  private constructor(
    private readonly reader: DataSource,
    private readonly writer: DataSource | undefined,
  ) {}

  static async open(file: string, schema: Schema, options: DatabaseOptions = {}): Promise<Database> {
    const connect = (): Promise<DataSource> => connectTo(file, { busyTimeout: BUSY_PATIENCE, ...schema });
    const database = new Database(await connect(), options.readOnly ? undefined : await connect());
    try {
      await database.#prepare(file, schema, options);
      return database;
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  async #prepare(file: string, schema: Schema, { durable, bulk }: DatabaseOptions): Promise<void> {
    await this.reader.query('PRAGMA query_only = ON');
    if (schema !== ANY_SCHEMA) await checkVersion(this.reader, file, schema);
    if (this.writer) {
      await this.writer.query('PRAGMA page_size = 16384');
      await this.writer.query(`PRAGMA journal_mode = ${bulk ? 'OFF' : 'WAL'}`);
      await this.writer.query(`PRAGMA synchronous = ${durable ? 'FULL' : bulk ? 'OFF' : 'NORMAL'}`);
      await this.writer.query('PRAGMA secure_delete = ON');
      await this.writer.query('PRAGMA cache_size = -65536');
      await this.writer.query('PRAGMA temp_store = MEMORY');
      // Fewer checkpoints copy each busy page fewer times, but a durable commit's caller has to wait for them.
      await this.writer.query(`PRAGMA wal_autocheckpoint = ${durable ? 500 : 4000}`);
      if (schema !== ANY_SCHEMA) await this.writer.runMigrations();
      // A crash can have come between an erasure and this.
      await this.emptyWal();
    }
  }

  /** For reads through entities. */
  get entities(): EntityManager {
    return this.reader.manager;
  }

  read<Row>(sql: string, parameters: unknown[] = []): Promise<Row[]> {
    return this.reader.query<Row[]>(sql, parameters);
  }

  batchFor<Row extends object>(entity: EntityTarget<Row>, or: OnConflict): RowBatch<Row> {
    const { tableName, columns: all } = this.reader.getMetadata(entity);
    const columns = all.filter(({ isInsert }) => isInsert);
    const names = columns.map(({ databaseName }) => `"${databaseName}"`).join();
    const properties = columns.map(({ propertyName }) => propertyName as keyof Row);
    return new RowBatch(`INSERT OR ${or} INTO "${tableName}" (${names})`, properties);
  }

  insert<Row extends object>(entity: EntityTarget<Row>, rows: readonly Row[], or: OnConflict): Statement {
    const batch = this.batchFor(entity, or);
    for (const row of rows) batch.add(row);
    return batch.statement();
  }

  /** Runs the statements as one transaction, after the writes before it. */
  write(...statements: Statement[]): Promise<void> {
    return this.#inTurn((writer) => this.#transact(writer, statements));
  }

  /** The WAL keeps old copies of what was overwritten. While another reader needs them, it tries again by itself. */
  emptyWal(): Promise<void> {
    return this.#inTurn(async (writer) => {
      clearTimeout(this.#walTimer);
      await writer.query(`PRAGMA busy_timeout = ${WAL_PATIENCE}`);
      const [result] = await writer
        .query<{ busy: number }[]>('PRAGMA wal_checkpoint(TRUNCATE)')
        .finally(() => writer.query(`PRAGMA busy_timeout = ${BUSY_PATIENCE}`));
      if (result?.busy && !this.#closed)
        this.#walTimer = setTimeout(() => void this.emptyWal().catch(() => {}), 10 * WAL_PATIENCE).unref();
    });
  }

  /** Writes the file afresh. Rows that have moved between pages leave copies behind, which nothing else removes. */
  async vacuum(): Promise<void> {
    await this.#inTurn(async (writer) => {
      await writer.query('PRAGMA temp_store = FILE');
      await writer.query('VACUUM').finally(() => writer.query('PRAGMA temp_store = MEMORY'));
    });
    await this.emptyWal();
  }

  #inTurn(work: (writer: DataSource) => Promise<void>): Promise<void> {
    const { writer } = this;
    if (!writer) return Promise.reject(new Error('this database is open for reading only'));
    const done = this.#lastWrite.then(() => work(writer));
    this.#lastWrite = done.catch(() => {});
    return done;
  }

  async #transact(writer: DataSource, statements: Statement[]): Promise<void> {
    // A lone statement is its own transaction, which saves two trips to the thread pool.
    const alone = statements.length === 1;
    try {
      if (!alone) await writer.query('BEGIN IMMEDIATE');
      for (const { sql, parameters } of statements) await writer.query(sql, parameters);
      if (!alone) await writer.query('COMMIT');
    } catch (error) {
      // SQLite has already rolled back after some errors, such as a full disk.
      if (!alone) await writer.query('ROLLBACK').catch(() => {});
      // TypeORM's error carries the parameters, and with them personal data.
      // oxlint-disable-next-line preserve-caught-error
      throw new Error((error as Error).message);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#walTimer);
    await this.#lastWrite;
    await this.reader.destroy();
    await this.writer?.destroy();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
