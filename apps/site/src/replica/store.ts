import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import { Batcher } from '@roomlog/log';
import type { Database } from '@roomlog/sqlite';

type Entity<Row> = new () => Row;
/** For each table, by primary key. */
type Rows = Map<Entity<object>, Map<string | number, object>>;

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
  #waiting: Rows = new Map();
  #writing: Rows = new Map();
  #unwritten = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(readonly database: Database) {}

  /** Inserts a row, or replaces the one with the same key. */
  put<Row extends object>(entity: Entity<Row>, key: string | number, row: NoInfer<Row>): void {
    let rows = this.#waiting.get(entity);
    if (!rows) this.#waiting.set(entity, (rows = new Map()));
    rows.set(key, row);
    this.#unwritten += 1;
    this.#timer ??= setTimeout(() => void this.committed().catch(() => {}), COMMIT_DELAY);
  }

  /** A row that is not in the file yet. With `database.read`, it makes a lookup that forces no commit. */
  uncommitted<Row extends object>(entity: Entity<Row>, key: string | number): Row | undefined {
    return (this.#waiting.get(entity)?.get(key) ?? this.#writing.get(entity)?.get(key)) as Row | undefined;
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
    [this.#writing, this.#waiting] = [this.#waiting, new Map()];
    const { database } = this;
    try {
      await database.write(
        ...Array.from(this.#writing, ([entity, rows]) => database.insert(entity, [...rows.values()], 'REPLACE')),
      );
      this.#unwritten -= count;
    } catch (error) {
      this.#logger.error(`Could not write the replica, and will try again: ${String(error)}`);
      for (const [entity, rows] of this.#writing) {
        this.#waiting.set(entity, new Map([...rows, ...(this.#waiting.get(entity) ?? [])]));
      }
      throw error;
    } finally {
      this.#writing = new Map();
    }
  }

  async close(): Promise<void> {
    // What cannot be written now is folded again at the next start.
    await this.committed().catch(() => {});
    await this.database.close();
  }
}
