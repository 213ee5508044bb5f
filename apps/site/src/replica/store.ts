import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import { Batcher } from '@roomlog/log';
import type { Database, OnConflict, RowBatch, Statement } from '@roomlog/sqlite';
import { SharedReads } from './shared-reads.js';

type Entity<Row> = new () => Row;

/** Rows wait this long for company, unless a read needs them: a large commit writes far fewer pages for each row. */
const COMMIT_DELAY = 500;
const RETRY_AFTER = 1000;

/**
 * The replica's file. Callers are answered before their rows are committed, so `read` waits for the commit. A commit
 * takes whole turns of the event loop, and so never parts a checkpoint from its rows.
 */
export class Store {
  readonly #logger = new Logger('Replica');
  readonly #commits = new Batcher<void, void>(async (callers) => {
    await this.#commit();
    return callers;
  });
  readonly #shared: SharedReads;
  readonly #waiting = new Map<Entity<object>, RowBatch<object>>();
  /** They go before the rows that are waiting. */
  #earlier: Statement[] = [];
  /** Those of the commit under way, or of one that failed. */
  #statements: Statement[] = [];
  #unwritten = 0;
  /** What the file is out of date about, each with the commit that will mend that. */
  readonly #outdated = new Map<string, number>();
  #nextCommit = 0;
  #scrubUntil = -1;
  #closed = false;
  #timer: NodeJS.Timeout | undefined;
  /** Why the last commit failed, if it did. */
  failure: Error | undefined;

  /** @param backlog past this many unwritten rows, folding waits for the disk */
  constructor(
    readonly database: Database,
    private readonly backlog = 60_000,
  ) {
    this.#shared = new SharedReads(database);
  }

  /** @param or what becomes of a row with the same key. An entity always takes the same. */
  put<Row extends object>(entity: Entity<Row>, row: NoInfer<Row>, or: OnConflict = 'REPLACE'): void {
    let batch = this.#waiting.get(entity);
    if (!batch) this.#waiting.set(entity, (batch = this.database.batchFor<object>(entity, or)));
    batch.add(row);
    this.#count();
  }

  /** Changes rows where they lie, after all that was put so far. */
  update(sql: string, ...parameters: unknown[]): void {
    this.#closeBatches();
    this.#earlier.push({ sql, parameters });
    this.#count();
  }

  #closeBatches(): void {
    for (const batch of this.#waiting.values()) this.#earlier.push(batch.statement());
    this.#waiting.clear();
  }

  #count(): void {
    this.#unwritten += 1;
    this.#commitIn(COMMIT_DELAY);
  }

  #commitIn(delay: number): void {
    this.#timer ??= setTimeout(() => void this.committed().catch(() => {}), delay);
  }

  /** Says that the file is out of date about something: a row that was just replaced, or a room that got one. */
  outdate(key: string): void {
    this.#outdated.set(key, this.#nextCommit);
  }

  /** Says that these rows were just overwritten, and that no copy may stay in the WAL. */
  scrub(keys: readonly string[]): void {
    for (const key of keys) this.outdate(key);
    this.#scrubUntil = this.#nextCommit;
  }

  /**
   * Reads rows by their `id`, of a table whose writer calls `outdate`. It sees all that `read` would, but asks for a commit
   * only if one of them is not in the file as it stands.
   */
  async readByIds<Row>(table: string, ids: readonly string[]): Promise<Row[]> {
    const wanted = [...new Set(ids)];
    const sql = `SELECT * FROM ${table} WHERE id IN (SELECT value FROM json_each(?))`;
    const parameters = [JSON.stringify(wanted)];
    if (wanted.some((id) => this.#outdated.has(id))) return this.read(sql, parameters);
    const isWhole = this.#unwritten === 0;
    const rows = await this.database.read<Row>(sql, parameters);
    return isWhole || rows.length === wanted.length ? rows : this.read(sql, parameters);
  }

  /**
   * Reads rows whose writer calls `outdate` with one of these keys, and so need not wait for anybody else's.
   * @param sql as for {@link SharedReads.read}
   */
  async readAbout<Row>(keys: readonly string[], sql: string, parameters: unknown[]): Promise<Row[]> {
    if (keys.some((key) => this.#outdated.has(key))) await this.committed();
    return this.#shared.read(sql, parameters);
  }

  get isDiskFull(): boolean {
    return this.database.holdsWrites;
  }

  async committed(): Promise<void> {
    if (this.#unwritten > 0) await this.#commits.add();
  }

  /** Sees everything that has been folded. */
  async read<Row>(sql: string, parameters?: unknown[]): Promise<Row[]> {
    await this.committed();
    return this.database.read(sql, parameters);
  }

  async roomForMore(signal: AbortSignal): Promise<void> {
    while (this.#unwritten > this.backlog && !signal.aborted) await this.committed().catch(() => sleep(RETRY_AFTER));
  }

  async #commit(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const count = this.#unwritten;
    if (count === 0) return;
    this.#closeBatches();
    this.#statements = this.#statements.concat(this.#earlier);
    this.#earlier = [];
    const commit = this.#nextCommit++;
    try {
      await this.database.writeOrHold(...this.#statements);
    } catch (error) {
      if (!this.failure) this.#logger.error(`Could not write the replica, and will try again: ${String(error)}`);
      this.failure = error as Error;
      if (!this.#closed) this.#commitIn(RETRY_AFTER);
      this.#scrubUntil += Number(commit === this.#scrubUntil);
      throw error;
    }
    this.failure = undefined;
    this.#statements = [];
    this.#unwritten -= count;
    for (const [key, due] of this.#outdated) if (due <= commit) this.#outdated.delete(key);
    if (commit <= this.#scrubUntil) await this.database.emptyWal();
  }

  async close(): Promise<void> {
    this.#closed = true;
    // What cannot be written now is folded again at the next start.
    await this.committed().catch(() => {});
    clearTimeout(this.#timer);
    await this.database.close();
  }
}
