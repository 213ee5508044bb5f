import type { DataSource, EntityManager, EntityTarget, MigrationInterface } from 'typeorm';
import { connectTo } from './connection.js';
import { RowBatch, type Statement } from './row-batch.js';

export interface Schema {
  readonly entities: (new () => object)[];
  readonly migrations: (new () => MigrationInterface)[];
}

export interface DatabaseOptions {
  /** Whether a commit waits for the disk. Without it a power cut can lose the last commits, but no more. */
  readonly durable?: boolean;
  /** Reads beside the process that writes the file. */
  readonly readOnly?: boolean;
}

export type OnConflict = 'ABORT' | 'REPLACE' | 'IGNORE';

export class NewerSchemaError extends Error {
  constructor(file: string) {
    super(`${file} was written by a newer Roomlog: upgrade this one`);
  }
}

/**
 * A SQLite file in WAL mode. A TypeORM DataSource is one connection, on which concurrent transactions interleave,
 * so writes take turns on one and reads have another.
 */
export class Database {
  #lastWrite: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly reader: DataSource,
    private readonly writer: DataSource | undefined,
  ) {}

  static async open(file: string, schema: Schema, options: DatabaseOptions = {}): Promise<Database> {
    const connect = (): Promise<DataSource> => connectTo(file, { busyTimeout: 5000, ...schema });
    const database = new Database(await connect(), options.readOnly ? undefined : await connect());
    try {
      await database.#prepare(file, schema, options);
      return database;
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  async #prepare(file: string, schema: Schema, { durable }: DatabaseOptions): Promise<void> {
    await this.reader.query('PRAGMA query_only = ON');
    if (this.writer) {
      await this.writer.query('PRAGMA page_size = 16384');
      await this.writer.query('PRAGMA journal_mode = WAL');
      await this.writer.query(`PRAGMA synchronous = ${durable ? 'FULL' : 'NORMAL'}`);
      await this.writer.query('PRAGMA cache_size = -65536');
      await this.writer.query('PRAGMA temp_store = MEMORY');
      // Fewer checkpoints copy each busy page fewer times, but a durable commit's caller has to wait for them.
      await this.writer.query(`PRAGMA wal_autocheckpoint = ${durable ? 500 : 4000}`);
      await this.writer.runMigrations();
    }
    const known = new Set(schema.migrations.map((Migration) => new Migration().name));
    const applied = await this.read<{ name: string }>('SELECT name FROM migrations');
    if (applied.some(({ name }) => !known.has(name))) throw new NewerSchemaError(file);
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
    const write = this.#lastWrite.then(() => this.#transact(statements));
    this.#lastWrite = write.catch(() => {});
    return write;
  }

  async #transact(statements: Statement[]): Promise<void> {
    const { writer } = this;
    if (!writer) throw new Error('this database is open for reading only');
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
    await this.#lastWrite;
    await this.reader.destroy();
    await this.writer?.destroy();
  }
}
