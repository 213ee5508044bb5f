import type { Disk } from './disk.js';

export const TOPICS = ['commands', 'events', 'vault'] as const;
export type Topic = (typeof TOPICS)[number];

/** An append is never split, so its caller keeps it within these. Bytes count the values, as UTF-8. */
export const APPEND_LIMIT = { records: 500, bytes: 896 * 1024 } as const;

export interface NewRecord {
  readonly key: string;
  readonly value: string;
}

export interface LogRecord {
  readonly offset: number;
  /** Milliseconds since 1970. On `commands` it is the broker's time, which can go backwards. */
  readonly time: number;
  readonly key: string | null;
  /** Empty where a foreign producer wrote null, or bytes that cannot be unpacked. */
  readonly value: Buffer;
}

/** The records at offsets [from, next). Compaction can leave holes, or no record at all. */
export interface LogBatch {
  /** Where the last batch ended, or later if the offsets between have expired. */
  readonly from: number;
  readonly next: number;
  readonly records: readonly LogRecord[];
}

/** A partition holds the offsets [first, end). */
export interface Bounds {
  readonly first: number;
  readonly end: number;
}

/** Works on a partition until the signal says that it is someone else's. It does not reject. */
export type PartitionWork = (partition: number, signal: AbortSignal) => Promise<void>;

export interface Ownership {
  /** Aborts the work, waits for it, and hands the partitions on at once. */
  release(): Promise<void>;
}

/** Three topics with the same partitions, as sites and tools use them. */
export interface LogClient {
  readonly partitions: number;

  /** Of a log on this machine. While it is full, nothing is decided. */
  readonly disk?: Disk;

  /**
   * Stores the records side by side and resolves to the first one's offset. Appends to one partition keep the order
   * of the calls. A retry may store them twice, and an append that rejects may still be stored.
   */
  append(topic: Topic, partition: number, records: readonly NewRecord[]): Promise<number>;

  /** One entry for each partition. It covers every append that was acknowledged before the call. */
  bounds(topic: Topic): Promise<Bounds[]>;

  /** Whether any broker answers, as one may while a partition has no leader. It does not reject. */
  ping?(): Promise<boolean>;

  /**
   * Follows a partition from an offset, through outages, until the signal aborts, the log closes or the caller stops
   * iterating. A slow caller holds up no other, and fills no memory.
   * @throws {LogEndedError} if the partition ends before `from`.
   */
  read(topic: Topic, partition: number, from: number, signal: AbortSignal): AsyncIterable<LogBatch>;

  /** Waits for appends in flight, and ends every read. */
  close(): Promise<void>;
}

/** The whole port, as an aggregator uses it. Kafka and the embedded log both stand behind it. */
export interface Log extends LogClient {
  /** Changes whenever the offsets of `commands` start afresh. The aggregator then opens an epoch. */
  readonly commandSource: string;

  /** Whether appends to `vault` and `events` that are made at one moment are stored together, or not at all. */
  readonly appendsTogether: boolean;

  /**
   * Puts a marker in the vault under each key, and has the earlier values under them go from the disks: at once on the
   * embedded log, and on Kafka when it compacts.
   */
  erase(partition: number, keys: readonly string[], marker: string): Promise<void>;

  /** Kafka compacts only closed segments, and closes one only at a write, this many milliseconds after its first. */
  readonly closesSegmentsAfter?: number;

  /**
   * Shares the partitions with the other aggregators, and resolves once this one's share has been started. A partition
   * that stays through a rebalance keeps its work running. Ownership only saves effort: the chain keeps two owners safe.
   */
  own(work: PartitionWork): Promise<Ownership>;
}

/** For more records than one append holds, if they are small. */
export async function appendAll(
  log: LogClient,
  topic: Topic,
  partition: number,
  records: readonly NewRecord[],
): Promise<void> {
  for (let from = 0; from < records.length; from += APPEND_LIMIT.records)
    await log.append(topic, partition, records.slice(from, from + APPEND_LIMIT.records));
}

export class LogEndedError extends Error {
  constructor(
    topic: Topic,
    partition: number,
    from: number,
    readonly end: number,
  ) {
    super(`partition ${partition} of ${topic} ends at offset ${end}, but had reached ${from}: records were lost`);
  }
}

/** The log cannot be used as it is set up. The message tells an operator what to change. */
export class LogSetupError extends Error {}

export const DEFAULT_PARTITIONS = 6;
