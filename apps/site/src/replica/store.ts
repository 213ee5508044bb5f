import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import { Batcher } from '@roomlog/log';
import type { Database, RowBatch, Statement } from '@roomlog/sqlite';

type Entity<Row> = new () => Row;

/** Rows wait this long for company, unless a read needs them: a large commit writes far fewer pages for each row. */
const COMMIT_DELAY = 500;
/** Past this many unwritten rows, folding waits for the disk. */
const BACKLOG = 60_000;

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
  readonly #waiting = new Map<Entity<object>, RowBatch<object>>();
  /** Those of the commit under way, or of one that failed. */
  #statements: Statement[] = [];
  #unwritten = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(readonly database: Database) {}

  /** Inserts a row, or replaces the one with the same key. */
  put<Row extends object>(entity: Entity<Row>, row: NoInfer<Row>): void {
    let batch = this.#waiting.get(entity);
    if (!batch) this.#waiting.set(entity, (batch = this.database.batchFor<object>(entity, 'REPLACE')));
    batch.add(row);
    this.#unwritten += 1;
    this.#timer ??= setTimeout(() => void this.committed().catch(() => {}), COMMIT_DELAY);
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
    while (this.#unwritten > BACKLOG && !signal.aborted) await this.committed().catch(() => sleep(1000));
  }

  async #commit(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const count = this.#unwritten;
    if (count === 0) return;
    for (const batch of this.#waiting.values()) this.#statements.push(batch.statement());
    this.#waiting.clear();
    try {
      await this.database.write(...this.#statements);
    } catch (error) {
      this.#logger.error(`Could not write the replica, and will try again: ${String(error)}`);
      throw error;
    }
    this.#statements = [];
    this.#unwritten -= count;
  }

  async close(): Promise<void> {
    // What cannot be written now is folded again at the next start.
    await this.committed().catch(() => {});
    await this.database.close();
  }
}
