import { hash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable, Logger } from '@nestjs/common';
import { eventsOf, isBookingEvent } from '@roomlog/domain';
import { Database } from '@roomlog/sqlite';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { Problem } from '../http/problem.js';
import { decisionIn, decisionKey, type DecisionRow } from '../replica/entities.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';
import { adding, INDEX_SCHEMA, reaching, removing, type IndexCheckpoint } from './index-file.js';
import { erasesWords, OWES_PURGE, purge } from './purge.js';

/** Decisions, or bookings, in one step. Other requests get their turn between steps. */
const STEP = 400;
/** A site is quiet while it folds no more than `TRICKLE` decisions in this many milliseconds. */
const LULL = 2000;
const TRICKLE = 20;

/**
 * The full-text index: a file of its own that trails the replica, so that neither commits nor other reads wait for it.
 * It catches up when the site is quiet, and before a search.
 */
@Injectable()
export class SearchIndex implements Projection {
  readonly #logger = new Logger('Search');
  #database: Promise<Database> | undefined;
  /** The last decision indexed from each partition. */
  readonly #numbers: number[] = [];
  #step: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(
    private readonly settings: SiteSettings,
    private readonly replica: Replica,
    private readonly store: Store,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
  ) {
    replica.project(this);
  }

  load(): Promise<void> {
    this.#awaitLull();
    return Promise.resolve();
  }

  fold({ events }: Folded): void {
    this.#awaitLull();
    // An erasure does not wait for quiet.
    if (events.some(erasesWords))
      setImmediate(() => void this.#catchUp(() => true).catch((error: unknown) => this.#warn(error)));
  }

  /** The index, once it holds all that has been folded until now. */
  async current(): Promise<Database> {
    const deadline = performance.now() + (this.settings.patience ?? DEFAULT_PATIENCE);
    if (await this.#catchUp(() => performance.now() < deadline)) return this.#open();
    throw new Problem(503, 'site-behind', 'This site is still indexing bookings. Try again, or at another site.');
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#step?.catch(() => {});
    await (await this.#database?.catch(() => undefined))?.close();
  }

  #awaitLull(): void {
    if (this.#timer || this.#closed) return;
    const { folds } = this.replica;
    const quiet = (): boolean => this.replica.folds - folds <= TRICKLE;
    const index = async (): Promise<void> => {
      this.#timer = undefined;
      if (!quiet() || !(await this.#catchUp(quiet))) this.#awaitLull();
    };
    this.#timer = setTimeout(() => void index().catch((error: unknown) => this.#warn(error)), LULL).unref();
  }

  #warn(error: unknown): void {
    if (!this.#closed) this.#logger.warn(`Could not index bookings: ${String(error)}`);
  }

  async #catchUp(goOn: () => boolean): Promise<boolean> {
    const wanted = [...this.replica.numbers];
    if (this.#closed) return false;
    const database = await this.#open();
    for (const [partition, number] of wanted.entries()) {
      while ((this.#numbers[partition] ?? 0) < number) {
        if (this.#closed || !goOn()) return false;
        await (this.#step ??= this.#advance(database, partition).finally(() => (this.#step = undefined)));
      }
    }
    this.#purge(database).catch((error: unknown) => this.#warn(error));
    return true;
  }

  /** As a step of its own, so that no removal comes between its parts. */
  async #purge(database: Database): Promise<void> {
    while (this.#step) await this.#step;
    if (!this.#closed) await (this.#step = purge(database).finally(() => (this.#step = undefined)));
  }

  async #advance(database: Database, partition: number): Promise<void> {
    const after = decisionKey(partition, this.#numbers[partition] ?? 0);
    const sql = 'SELECT record FROM decision WHERE key > ? AND key <= ? ORDER BY key';
    const rows = await this.store.read<DecisionRow>(sql, [after, after + STEP]);
    const touched = new Set<string>();
    const erased: string[] = [];
    let [number, record] = [0, rows[0]?.record];
    for (const row of rows) {
      if (touched.size + erased.length >= STEP) break;
      const decision = decisionIn(row);
      [number, record] = [decision.n, row.record];
      const events = eventsOf(decision);
      erased.push(...events.filter(erasesWords).flatMap(({ values }) => values));
      for (const { booking } of events.filter(isBookingEvent)) {
        if (booking.status !== 'draft' && booking.status !== 'abandoned') touched.add(booking.id);
      }
    }
    if (!record) throw new Error(`the replica lacks decisions of partition ${partition}`);
    for (const id of await this.#bookingsWith(erased)) touched.add(id);

    // As they stand, because the steps of one booking can lie in several partitions.
    const bookings = await this.bookings.withIds([...touched]);
    await database.write(
      ...removing([...touched]),
      ...adding(bookings, await this.views.valuesOf(bookings)),
      reaching({ partition, number, hash: hash('sha256', record) }),
      ...(erased.length > 0 ? [OWES_PURGE] : []),
    );
    this.#numbers[partition] = number;
  }

  async #bookingsWith(values: readonly string[]): Promise<string[]> {
    if (values.length === 0) return [];
    const rows = await this.store.read<{ id: string }>(
      `SELECT booking.id FROM personal CROSS JOIN booking WHERE personal.id IN (SELECT value FROM json_each(?))
         AND booking.id >= about AND booking.id < about || '.' AND status NOT IN ('draft', 'abandoned')`,
      [JSON.stringify(values)],
    );
    return rows.map(({ id }) => id);
  }

  #open(): Promise<Database> {
    return (this.#database ??= this.#resume().catch((error: unknown) => {
      this.#database = undefined;
      throw error;
    }));
  }

  /** An index of decisions that the replica does not hold, such as another log's, is made anew. */
  async #resume(): Promise<Database> {
    const file = join(this.settings.dataFolder, `search-${this.settings.name}.sqlite`);
    const database = await Database.open(file, INDEX_SCHEMA);
    const checkpoints = await database.read<IndexCheckpoint>('SELECT * FROM checkpoint');
    if ((await Promise.all(checkpoints.map((checkpoint) => this.#inReplica(checkpoint)))).every(Boolean)) {
      for (const { partition, number } of checkpoints) this.#numbers[partition] = number;
      return database;
    }
    await database.close();
    for (const suffix of ['-wal', '-shm', '']) await rm(file + suffix, { force: true });
    return Database.open(file, INDEX_SCHEMA);
  }

  async #inReplica(checkpoint: IndexCheckpoint): Promise<boolean> {
    const key = decisionKey(checkpoint.partition, checkpoint.number);
    const [row] = await this.store.read<DecisionRow>('SELECT record FROM decision WHERE key = ?', [key]);
    return row !== undefined && hash('sha256', row.record) === checkpoint.hash;
  }
}
