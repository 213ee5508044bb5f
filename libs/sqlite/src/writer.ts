import type { DataSource } from 'typeorm';
import { DiskFullError, explainFailedWrite, outlastFullDisk } from './full-disk.js';
import { HeldWrites } from './held-writes.js';
import type { Statement } from './row-batch.js';
import { Statements } from './statements.js';

export const BUSY_PATIENCE = 5000;
/** Writes wait meanwhile. */
const WAL_PATIENCE = 200;

/** The connection that writes a file. Concurrent transactions on it would interleave, so its callers take turns. */
export class Writer {
  readonly #statements: Statements;
  #last: Promise<unknown> = Promise.resolve();
  #held: HeldWrites | undefined;
  #walTimer: NodeJS.Timeout | undefined;
  readonly #closed = new AbortController();

  constructor(
    private readonly file: string,
    private readonly connection: DataSource,
  ) {
    this.#statements = new Statements(file, connection);
  }

  get holdsWrites(): boolean {
    return this.#held !== undefined;
  }

  /** Sees the writes that are held. */
  read<Row>(sql: string, parameters: unknown[]): Promise<Row[]> {
    return this.#inTurn(async () => {
      await this.#held?.open();
      return this.connection.query<Row[]>(sql, parameters);
    });
  }

  write(statements: Statement[]): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#held) await this.#commitHeld();
      await this.#transact(statements);
    });
  }

  writeOrHold(statements: Statement[]): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.#held) await this.#transact(statements).catch((error: unknown) => this.#beginHolding(error));
      await this.#held?.add(statements);
    });
  }

  #beginHolding(error: unknown): void {
    const refusal = explainFailedWrite(this.file, error);
    if (!(refusal instanceof DiskFullError)) throw error;
    this.#held = new HeldWrites(this.connection, refusal);
    // Any other failure, such as a lock, must not leave them in memory for good either.
    const commit = (): Promise<void> => this.#inTurn(() => this.#commitHeld()).catch(() => Promise.reject(refusal));
    void outlastFullDisk(this.file, refusal, this.#closed.signal, commit);
  }

  async #commitHeld(): Promise<void> {
    await this.#held?.commit();
    this.#held = undefined;
  }

  async emptyWal(): Promise<void> {
    const emptied = await this.#inTurn(async () => {
      if (this.#held) return false;
      await this.connection.query(`PRAGMA busy_timeout = ${WAL_PATIENCE}`);
      const [result] = await this.connection
        .query<{ busy: number }[]>('PRAGMA wal_checkpoint(TRUNCATE)')
        .finally(() => this.connection.query(`PRAGMA busy_timeout = ${BUSY_PATIENCE}`));
      return !result?.busy;
    }).catch((error: unknown) => (error instanceof DiskFullError ? false : Promise.reject(error)));
    clearTimeout(this.#walTimer);
    if (!emptied && !this.#closed.signal.aborted)
      this.#walTimer = setTimeout(() => void this.emptyWal().catch(() => {}), 10 * WAL_PATIENCE).unref();
  }

  vacuum(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#commitHeld();
      await this.connection.query('PRAGMA temp_store = FILE');
      await this.connection.query('VACUUM').finally(() => this.connection.query('PRAGMA temp_store = MEMORY'));
    });
  }

  /** Waits for the writes so far. Those that are held get a last try. */
  async finish(): Promise<void> {
    this.#closed.abort();
    clearTimeout(this.#walTimer);
    await this.#inTurn(() => this.#commitHeld()).catch(() => {});
  }

  close(): Promise<void> {
    return this.#statements.close();
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.#last.then(work).catch((error: unknown) => {
      // TypeORM's error carries the parameters, and with them personal data.
      throw error instanceof DiskFullError ? error : explainFailedWrite(this.file, new Error((error as Error).message));
    });
    this.#last = done.catch(() => {});
    return done;
  }

  async #transact(statements: Statement[]): Promise<void> {
    const prepared = this.#statements;
    // A lone statement is its own transaction, which saves two trips to the thread pool.
    const alone = statements.length === 1;
    try {
      if (!alone) await prepared.run('BEGIN IMMEDIATE');
      for (const { sql, parameters } of statements) await prepared.run(sql, parameters);
      if (!alone) await prepared.run('COMMIT');
    } catch (error) {
      // SQLite has already rolled back after some errors, such as a full disk.
      if (!alone) await prepared.run('ROLLBACK').catch(() => {});
      throw error;
    }
  }
}
