import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { LogSetupError } from '@roomlog/log';
import { Database, isCorruption, type Statement } from '@roomlog/sqlite';
import { Watch } from '../replica/watch.js';
import { SiteSettings } from '../site-settings.js';
import type { Entry } from './entry.js';
import { EntryRow, QUEUE_SCHEMA } from './schema.js';

const PUT = 'INSERT INTO entry (id, entry) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET entry = excluded.entry';

/** The queue on disk, and a copy in memory that never runs ahead of it. Most sites never need the file, and have none. */
@Injectable()
export class QueueFile {
  readonly changes = new Watch();
  /** In arrival order. */
  readonly #entries = new Map<string, Entry>();
  /** The size of each entry that has not ended. */
  readonly #waiting = new Map<string, number>();
  readonly #signedOut = new Set<string>();
  readonly #file: string;
  #database: Database | undefined;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #arriving = 0;
  #hasLeftovers = false;
  #closed = false;

  constructor({ dataFolder, name }: SiteSettings) {
    this.#file = join(dataFolder, `queue-${name}.sqlite`);
  }

  async load(): Promise<void> {
    if (!existsSync(this.#file)) return;
    try {
      const rows = await (await this.#open()).entities.find(EntryRow, { order: { place: 'ASC' } });
      for (const { entry } of rows) this.#keep(JSON.parse(entry) as Entry, entry.length);
    } catch (error) {
      if (!isCorruption(error) && !(error instanceof SyntaxError)) throw error;
      throw new LogSetupError(`${this.#file} is corrupt: move it away, and enter its queued requests again`);
    }
    // A crash can have come between a change and its scrubbing.
    this.#hasLeftovers = true;
  }

  get(id: string): Entry | undefined {
    return this.#entries.get(id);
  }

  all(): Entry[] {
    return [...this.#entries.values()];
  }

  *waiting(): Generator<Entry, undefined> {
    for (const id of this.#waiting.keys()) yield this.#entries.get(id) as Entry;
  }

  get length(): number {
    return this.#waiting.size;
  }

  get characters(): number {
    return [...this.#waiting.values()].reduce((sum, size) => sum + size, 0);
  }

  /** Nothing waits, and nothing is about to. */
  get isEmpty(): boolean {
    return this.#waiting.size + this.#arriving === 0;
  }

  hasCheckIn(bookingId: string): boolean {
    return [...this.waiting()].some(({ request }) => request.type === 'CheckIn' && request.bookingId === bookingId);
  }

  hasEnded(sessionId: string): boolean {
    return this.#signedOut.has(sessionId);
  }

  /** Gives the entry that has its id: this one, or an earlier. */
  async add(entry: Entry, requireRoom: () => void = () => {}): Promise<Entry> {
    this.#arriving += 1;
    try {
      return await this.#inTurn(async () => {
        const earlier = this.#entries.get(entry.id);
        if (earlier) return earlier;
        requireRoom();
        return this.#put(entry);
      });
    } finally {
      this.#arriving -= 1;
      this.changes.changed();
    }
  }

  /** @param revise sees the entry as the changes before this one have left it, and gives nothing to leave it so */
  change(id: string, revise: (entry: Entry) => Partial<Entry> | undefined): Promise<Entry | undefined> {
    return this.#inTurn(async () => {
      const entry = this.#entries.get(id);
      const changes = entry && revise(entry);
      if (!changes) return entry;
      const changed = await this.#put({ ...entry, ...changes });
      this.#hasLeftovers ||= entry.texts !== changed.texts;
      this.changes.changed();
      return changed;
    });
  }

  /** Only one that has ended. */
  remove(id: string): Promise<void> {
    return this.#inTurn(async () => {
      await this.#write({ sql: 'DELETE FROM entry WHERE id = ?', parameters: [id] });
      this.#entries.delete(id);
      this.#hasLeftovers = true;
    });
  }

  /** Leaves no copy of what was dropped, in the file or in its WAL. */
  scrub(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#hasLeftovers) await this.#database?.vacuum();
      this.#hasLeftovers = false;
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.changes.changed();
    await this.#lastTurn;
    await this.#database?.close();
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#closed) return Promise.reject(new Error('the queue is closed'));
    const done = this.#lastTurn.then(work);
    this.#lastTurn = done.catch(() => {});
    return done;
  }

  async #put(entry: Entry): Promise<Entry> {
    const text = JSON.stringify(entry);
    await this.#write({ sql: PUT, parameters: [entry.id, text] });
    this.#keep(entry, text.length);
    return entry;
  }

  #keep(entry: Entry, size: number): void {
    this.#entries.set(entry.id, entry);
    if (entry.end) this.#waiting.delete(entry.id);
    else this.#waiting.set(entry.id, size);
    if (entry.request.type === 'EndSession') this.#signedOut.add(entry.request.sessionId);
  }

  async #write(statement: Statement): Promise<void> {
    await (await this.#open()).write(statement);
  }

  async #open(): Promise<Database> {
    return (this.#database ??= await Database.open(this.#file, QUEUE_SCHEMA, { durable: true }));
  }
}
