import type { DataSource, EntityManager, EntityTarget } from 'typeorm';
import { connectTo } from './connection.js';
import { explainFailedWrite } from './full-disk.js';
import { RowBatch, type Statement } from './row-batch.js';
import { ANY_SCHEMA, checkVersion, type Schema } from './schema.js';
import { Statements } from './statements.js';
import { BUSY_PATIENCE, Writer } from './writer.js';

export interface DatabaseOptions {
  /** Whether a commit waits for the disk. Without it a power cut can lose the last commits, but no more. */
  readonly durable?: boolean;
  /** Reads beside the process that writes the file. */
  readonly readOnly?: boolean;
  /** For a new file that is thrown away unless all goes well. It has no journal, and nothing waits for the disk. */
  readonly bulk?: boolean;
}

export type OnConflict = 'ABORT' | 'REPLACE' | 'IGNORE';

/**
 * SQL for a text that is padded with spaces to the length of a column. SQLite writes a row of the same size right over the
 * old one, so in a table that only grows at its end nothing of that is left.
 */
export const asLongAs = (column: string, text: string): string => `printf('%-*s', octet_length(${column}), ${text})`;

/** A SQLite file in WAL mode. A TypeORM DataSource is one connection, so writes have one and reads another. */
export class Database {
  readonly #reads: Statements;
  readonly #writer: Writer | undefined;

  private constructor(
    readonly file: string,
    private readonly reader: DataSource,
    writing: DataSource | undefined,
    private readonly options: DatabaseOptions,
  ) {
    this.#reads = new Statements(file, reader);
    this.#writer = writing && new Writer(file, writing);
  }

  static async open(file: string, schema: Schema, options: DatabaseOptions = {}): Promise<Database> {
    const connect = (): Promise<DataSource> => connectTo(file, { busyTimeout: BUSY_PATIENCE, ...schema });
    const [reader, writing] = [await connect(), options.readOnly ? undefined : await connect()];
    const database = new Database(file, reader, writing, options);
    try {
      await reader.query('PRAGMA query_only = ON');
      if (schema !== ANY_SCHEMA) await checkVersion(reader, file, schema);
      if (writing) await database.#prepare(writing, schema);
      return database;
    } catch (error) {
      await database.close();
      throw writing ? explainFailedWrite(file, error) : error;
    }
  }

  async #prepare(writing: DataSource, schema: Schema): Promise<void> {
    const { durable, bulk } = this.options;
    await writing.query('PRAGMA page_size = 16384');
    await writing.query(`PRAGMA journal_mode = ${bulk ? 'OFF' : 'WAL'}`);
    await writing.query(`PRAGMA synchronous = ${durable ? 'FULL' : bulk ? 'OFF' : 'NORMAL'}`);
    await writing.query('PRAGMA secure_delete = ON');
    await writing.query('PRAGMA cache_size = -65536');
    await writing.query('PRAGMA temp_store = MEMORY');
    // Fewer checkpoints copy each busy page fewer times, but a durable commit's caller has to wait for them.
    await writing.query(`PRAGMA wal_autocheckpoint = ${durable ? 500 : 4000}`);
    if (schema !== ANY_SCHEMA) await writing.runMigrations();
    // A crash can have come between an erasure and this.
    await this.emptyWal();
  }

  /** For reads through entities. */
  get entities(): EntityManager {
    return this.reader.manager;
  }

  /** In memory, as the disk is full. */
  get holdsWrites(): boolean {
    return this.#writer?.holdsWrites ?? false;
  }

  read<Row>(sql: string, parameters: unknown[] = []): Promise<Row[]> {
    return this.#writer?.holdsWrites ? this.#writer.read(sql, parameters) : this.#reads.run(sql, parameters);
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

  /** Runs the statements as one transaction, after the writes before it. @throws {DiskFullError} */
  async write(...statements: Statement[]): Promise<void> {
    await this.#writable().write(statements);
  }

  /**
   * The same, for a file that can be made again from the log. On a full disk it holds the changes in memory, where `read`
   * sees them, and commits them once there is room. It fails only when it holds too much.
   */
  async writeOrHold(...statements: Statement[]): Promise<void> {
    await (this.options.bulk ? this.write(...statements) : this.#writable().writeOrHold(statements));
  }

  /** The WAL keeps old copies of what was overwritten. While a reader needs them, or the disk is full, it tries again by itself. */
  async emptyWal(): Promise<void> {
    await this.#writable().emptyWal();
  }

  /** Writes the file afresh. Rows that have moved between pages leave copies behind, which nothing else removes. */
  async vacuum(): Promise<void> {
    await this.#writable().vacuum();
    await this.emptyWal();
  }

  #writable(): Writer {
    if (!this.#writer) throw new Error('this database is open for reading only');
    return this.#writer;
  }

  async close(): Promise<void> {
    await this.#writer?.finish();
    await this.#reads.close();
    await this.#writer?.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
