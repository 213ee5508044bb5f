import { hash } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import type { Decision } from '@roomlog/contracts';
import { Database, DiskFullError, removeDatabase, type Schema, type Statement } from '@roomlog/sqlite';
import type { Readiness } from '../health/readiness.js';
import { Problem } from '../http/problem.js';
import { decisionIn, decisionKey, type DecisionRow } from '../replica/entities.js';
import type { Folded, Projection, Replica } from '../replica/replica.js';
import type { Store } from '../replica/store.js';
import { DEFAULT_PATIENCE, type SiteSettings } from '../site-settings.js';

/** A site is quiet while it folds no more than `TRICKLE` decisions in this many milliseconds. */
const LULL = 2000;
const TRICKLE = 20;
/** Milliseconds for which it rests between steps, while requests come at least as often. */
const GIVE_WAY = 200;
const FULL_DISK_PAUSE = 60_000;

interface Design {
  /** It goes before the site's name in the file's. */
  readonly name: string;
  /** With a table `checkpoint (partition, number, hash)`. */
  readonly schema: Schema;
  /** The most decisions in one step. Other requests get their turn between steps. */
  readonly step: number;
  /** Runs between steps, whenever the index has caught up. */
  readonly tidy?: (database: Database) => Promise<void>;
}

/** What to write for the first `taken` of some decisions. */
export interface Indexed {
  readonly taken: number;
  readonly statements: Statement[];
}

/** The last decision of a partition that the index holds, and a hash of its record. */
interface Checkpoint {
  readonly partition: number;
  readonly number: number;
  readonly hash: string;
}

/**
 * An index in a file of its own that trails the replica, so that neither commits nor other reads wait for it. It catches
 * up when the site is quiet, and before it is read.
 */
export abstract class TrailingIndex implements Projection {
  readonly #logger = new Logger('Index');
  #database: Promise<Database> | undefined;
  /** The last decision indexed from each partition. */
  readonly #numbers: number[] = [];
  #step: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #retry: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(
    private readonly settings: SiteSettings,
    private readonly replica: Replica,
    private readonly readiness: Readiness,
    protected readonly store: Store,
    private readonly design: Design,
  ) {
    replica.project(this);
  }

  protected abstract index(partition: number, decisions: readonly Decision[]): Promise<Indexed>;

  load(): Promise<void> {
    this.#awaitLull();
    return Promise.resolve();
  }

  fold(_folded: Folded): void {
    this.#awaitLull();
  }

  /** The index, once it holds all that has been folded until now. */
  async current(): Promise<Database> {
    const deadline = performance.now() + (this.settings.patience ?? DEFAULT_PATIENCE);
    if (await this.#catchUp(() => performance.now() < deadline)) return this.#open();
    const detail = `This site is still building its ${this.design.name} index. Try again, or at another site.`;
    throw new Problem(503, 'site-behind', detail);
  }

  #awaitLull(): void {
    if (this.#timer || this.#closed) return;
    const { folds } = this.replica;
    const quiet = (): boolean => this.replica.folds - folds <= TRICKLE;
    const givingWay = async (): Promise<boolean> => {
      if (performance.now() - this.readiness.lastRequest < GIVE_WAY) await sleep(GIVE_WAY, undefined, { ref: false });
      return quiet();
    };
    const index = async (): Promise<void> => {
      this.#timer = undefined;
      if (!quiet() || !(await this.#catchUp(givingWay))) this.#awaitLull();
    };
    this.#timer = setTimeout(() => void index().catch((error: unknown) => this.#warn(error)), LULL).unref();
  }

  protected catchUpSoon(): void {
    setImmediate(() => void this.#catchUp(() => true).catch((error: unknown) => this.#warn(error)));
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#step?.catch(() => {});
    await (await this.#database?.catch(() => undefined))?.close();
  }

  #warn(error: unknown): void {
    if (this.#closed || this.#retry) return;
    this.#logger.warn(`Could not write the ${this.design.name} index: ${String(error)}`);
    if (!(error instanceof DiskFullError)) return;
    // A purge that an erasure is owed must not wait for the next booking.
    this.#retry = setTimeout(() => {
      this.#retry = undefined;
      this.catchUpSoon();
    }, FULL_DISK_PAUSE).unref();
  }

  async #catchUp(goOn: () => boolean | Promise<boolean>): Promise<boolean> {
    const wanted = [...this.replica.numbers];
    if (this.#closed) return false;
    const database = await this.#open();
    for (const [partition, number] of wanted.entries()) {
      while ((this.#numbers[partition] ?? 0) < number) {
        if (!(await goOn()) || this.#closed) return false;
        // Another caller may have got there meanwhile.
        if ((this.#numbers[partition] ?? 0) >= number) break;
        await (this.#step ??= this.#advance(database, partition).finally(() => (this.#step = undefined)));
      }
    }
    this.#tidy(database).catch((error: unknown) => this.#warn(error));
    return true;
  }

  /** As a step of its own, so that no other comes between its parts. */
  async #tidy(database: Database): Promise<void> {
    while (this.#step) await this.#step;
    if (!this.#closed) await (this.#step = this.design.tidy?.(database).finally(() => (this.#step = undefined)));
  }

  async #advance(database: Database, partition: number): Promise<void> {
    const after = this.#numbers[partition] ?? 0;
    const key = decisionKey(partition, after);
    const sql = 'SELECT record FROM decision WHERE key > ? AND key <= ? ORDER BY key';
    const rows = await this.store.read<DecisionRow>(sql, [key, key + this.design.step]);
    const { taken, statements } = await this.index(partition, rows.map(decisionIn));
    const last = rows[taken - 1];
    if (!last) throw new Error(`the replica lacks decisions of partition ${partition}`);
    const parameters = [partition, after + taken, hash('sha256', last.record)];
    await database.writeOrHold(...statements, { sql: 'REPLACE INTO checkpoint VALUES (?, ?, ?)', parameters });
    this.#numbers[partition] = after + taken;
  }

  #open(): Promise<Database> {
    return (this.#database ??= this.#resume().catch((error: unknown) => {
      this.#database = undefined;
      throw error;
    }));
  }

  /** An index of decisions that the replica does not hold, such as another log's, is made anew. */
  async #resume(): Promise<Database> {
    const { name, schema } = this.design;
    const file = join(this.settings.dataFolder, `${name}-${this.settings.name}.sqlite`);
    const database = await Database.open(file, schema);
    const checkpoints = await database.read<Checkpoint>('SELECT * FROM checkpoint');
    if ((await Promise.all(checkpoints.map((checkpoint) => this.#inReplica(checkpoint)))).every(Boolean)) {
      for (const { partition, number } of checkpoints) this.#numbers[partition] = number;
      return database;
    }
    await database.close();
    await removeDatabase(file);
    return Database.open(file, schema);
  }

  async #inReplica(checkpoint: Checkpoint): Promise<boolean> {
    const key = decisionKey(checkpoint.partition, checkpoint.number);
    const [row] = await this.store.read<DecisionRow>('SELECT record FROM decision WHERE key = ?', [key]);
    return row !== undefined && hash('sha256', row.record) === checkpoint.hash;
  }
}
