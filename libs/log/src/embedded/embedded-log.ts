import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { Database } from '@roomlog/sqlite';
import { Batcher } from '../batcher.js';
import type { Disk } from '../disk.js';
import { appendAll, DEFAULT_PARTITIONS, LogEndedError, LogSetupError } from '../log.js';
import type { Bounds, Log, LogBatch, NewRecord, Ownership, PartitionWork, Topic } from '../log.js';
import { clearLeftovers, overwrite } from './overwrite.js';
import { Pages } from './pages.js';
import { EMBEDDED_SCHEMA, LayoutRow, RecordRow } from './schema.js';
import { Scribe } from './scribe.js';
import { Tail } from './tail.js';

export interface EmbeddedSettings {
  readonly file: string;
  /** For creation. If it is given and the file differs, the file is refused. */
  readonly partitions?: number;
  /** A view of the log as it stands now, beside the process that writes it. */
  readonly readOnly?: boolean;
}

interface Append {
  readonly topic: Topic;
  readonly partition: number;
  readonly records: readonly NewRecord[];
}

/** Commands in one partition. */
const MAX_WAITING = 100_000;
/** For each partition. A reader that is further behind reads the file. */
const KEPT_IN_MEMORY = 100;

function rowsOf({ topic, partition, records }: Append, base: number): RecordRow[] {
  const time = Date.now();
  return records.map(({ key, value }, index) => ({
    topic,
    partition,
    offset: base + index,
    time,
    key,
    value: Buffer.from(value),
  }));
}

export async function openEmbeddedLog({ file, partitions, readOnly }: EmbeddedSettings): Promise<Log> {
  if (readOnly && !existsSync(file)) throw new LogSetupError(`there is no log at ${file}`);
  const database = await Database.open(file, EMBEDDED_SCHEMA, { durable: true, readOnly });
  try {
    const [stored] = await database.entities.find(LayoutRow);
    const layout = stored ?? { partitions: partitions ?? DEFAULT_PARTITIONS };
    if (!stored) await database.write(database.insert(LayoutRow, [layout], 'ABORT'));
    if (partitions !== undefined && partitions !== layout.partitions) {
      throw new LogSetupError(`${file} has ${layout.partitions} partitions, not ${partitions}: the count is fixed`);
    }
    if (!readOnly) await clearLeftovers(database);
    return new EmbeddedLog(database, await findTails(database, layout.partitions));
  } catch (error) {
    await database.close();
    throw error;
  }
}

async function findTails(database: Database, partitions: number): Promise<Record<Topic, Tail[]>> {
  const endOf = (topic: Topic): string =>
    `(SELECT coalesce(max(offset) + 1, 0) FROM record WHERE topic = '${topic}' AND partition = p.key) AS ${topic}`;
  // One statement sees one moment, so a reader beside the writer finds no decision without its value.
  const ends = await database.read<{ events: number; vault: number }>(
    `SELECT ${endOf('events')}, ${endOf('vault')} FROM json_each(?) p ORDER BY p.key`,
    [JSON.stringify(Array.from({ length: partitions }))],
  );
  return {
    commands: ends.map(() => new Tail(0)),
    events: ends.map(({ events }) => new Tail(events)),
    vault: ends.map(({ vault }) => new Tail(vault)),
  };
}

/** The log of one machine. Commands pass in memory: nothing is promised before their decision is stored. */
class EmbeddedLog implements Log {
  readonly commandSource = randomUUID();
  readonly appendsTogether = true;
  readonly partitions: number;
  readonly disk: Disk;
  readonly #scribe: Scribe;
  readonly #closing = new AbortController();
  readonly #appends = new Batcher<Append, number>((appends) => this.#commit(appends));
  readonly #pages: Pages;
  #closed = false;

  constructor(
    private readonly database: Database,
    private readonly tails: Record<Topic, Tail[]>,
  ) {
    this.partitions = tails.events.length;
    this.#pages = new Pages(database);
    this.#scribe = new Scribe(database);
    this.disk = this.#scribe.disk;
  }

  async append(topic: Topic, partition: number, records: readonly NewRecord[]): Promise<number> {
    if (this.#closed) throw new Error('the log is closed');
    const tail = this.#tail(topic, partition);
    if (topic !== 'commands') return this.#appends.add({ topic, partition, records });
    if (tail.end - tail.first >= MAX_WAITING) throw new Error(`nothing is deciding partition ${partition}`);
    const base = tail.end;
    tail.add(rowsOf({ topic, partition, records }, base));
    return base;
  }

  async #commit(appends: Append[]): Promise<number[]> {
    const ends = new Map<Tail, number>();
    const placed = appends.map((append) => {
      const tail = this.#tail(append.topic, append.partition);
      const base = ends.get(tail) ?? tail.end;
      ends.set(tail, base + append.records.length);
      return { tail, base, rows: rowsOf(append, base) };
    });
    await this.#scribe.write(
      this.database.insert(
        RecordRow,
        placed.flatMap(({ rows }) => rows),
        'ABORT',
      ),
    );
    for (const tail of ends.keys()) tail.forgetBefore(tail.end - KEPT_IN_MEMORY);
    for (const { tail, rows } of placed) tail.add(rows);
    return placed.map(({ base }) => base);
  }

  async erase(partition: number, keys: readonly string[], value: string): Promise<void> {
    const tail = this.#tail('vault', partition);
    await overwrite(this.database, this.#scribe, partition, tail.end, keys, value);
    tail.forgetBefore(tail.end);
    // For the readers that have passed them.
    await appendAll(
      this,
      'vault',
      partition,
      keys.map((key) => ({ key, value })),
    );
  }

  bounds(topic: Topic): Promise<Bounds[]> {
    return Promise.resolve(
      this.tails[topic].map(({ first, end }) => ({ first: topic === 'commands' ? first : 0, end })),
    );
  }

  async *read(topic: Topic, partition: number, start: number, signal: AbortSignal): AsyncIterable<LogBatch> {
    const tail = this.#tail(topic, partition);
    if (start > tail.end) throw new LogEndedError(topic, partition, start, tail.end);
    let from = topic === 'commands' ? Math.max(start, tail.first) : start;
    while (!signal.aborted && !this.#closed) {
      if (from === tail.end) {
        await tail.changed(signal);
        // Commands that arrive in the same turn of the event loop are decided as one batch.
        if (topic === 'commands') await new Promise(setImmediate);
        continue;
      }
      if (from < tail.first) {
        for await (const page of this.#pages.between(topic, partition, from, tail.first)) {
          yield page;
          if (signal.aborted || this.#closed) return;
          from = page.next;
        }
        continue;
      }
      const next = tail.end;
      yield { from, next, records: tail.from(from) };
      if (topic === 'commands') tail.forgetBefore(next);
      from = next;
    }
  }

  own(work: PartitionWork): Promise<Ownership> {
    const released = new AbortController();
    this.#scribe.patience = AbortSignal.any([released.signal, this.#closing.signal]);
    const working = this.tails.commands.map((_, partition) => work(partition, AbortSignal.any([released.signal])));
    return Promise.resolve({
      async release() {
        released.abort();
        await Promise.all(working);
      },
    });
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    this.#closing.abort();
    await this.#appends.drained();
    for (const tail of Object.values(this.tails).flat()) tail.wake();
    await this.#pages.drained();
    await this.database.close();
  }

  #tail(topic: Topic, partition: number): Tail {
    const tail = this.tails[topic][partition];
    if (!tail) throw new RangeError(`there is no partition ${partition}`);
    return tail;
  }
}
