import type { NewRecord } from '../log.js';
import { PATIENCE_MS, type Cluster } from './cluster.js';
import { errorFromCode } from './internals.js';
import { Line, SILENCE_LIMIT_MS } from './line.js';
import { describe, logger, Outage } from './outage.js';
import { explained, isDenial } from './rights.js';
import { placeKey, type Place } from './wire/exchange.js';
import { measure, produceExchange, type Measured, type Receipt } from './wire/produce.js';

/** Appends share a record batch up to this size. Boot checks that the topics take it. */
export const BATCH_BYTES = 1_000_000;
const BATCH_HEADER_ROOM = 100;

/** Every other error can pass, including those that are newer than kafkajs. */
const FINAL_ERRORS = new Set([
  'MESSAGE_TOO_LARGE',
  'RECORD_LIST_TOO_LARGE',
  'INVALID_RECORD',
  'INVALID_TIMESTAMP',
  'TOPIC_AUTHORIZATION_FAILED',
]);

interface Append extends Measured {
  readonly deadline: number;
  readonly resolve: (offset: number) => void;
  readonly reject: (error: Error) => void;
}

interface Queue extends Place {
  readonly key: string;
  readonly outage: Outage;
  readonly waiting: Append[];
  /** Its oldest appends are in flight or await a retry. The others stay behind them, which keeps the order. */
  held: boolean;
}

/** Sends each broker one request at a time, with everything that arrived during the last. */
export class Appender {
  readonly #queues = new Map<string, Queue>();
  readonly #lines = new Map<string, Line>();
  readonly #busy = new Set<string>();
  /** Topics that refused the last append, for want of a right. */
  readonly #denied = new Set<string>();
  #scheduled = false;
  #onDrained: (() => void) | undefined;

  constructor(private readonly cluster: Cluster) {}

  append(place: Place, records: readonly NewRecord[]): Promise<number> {
    return new Promise((resolve, reject) => {
      const { lengths, size } = measure(records);
      const deadline = performance.now() + PATIENCE_MS;
      this.#queue(place).waiting.push({ records, lengths, size, deadline, resolve, reject });
      this.#schedule();
    });
  }

  async close(): Promise<void> {
    await new Promise<void>((resolve) => {
      this.#onDrained = resolve;
      this.#schedule();
    });
    for (const line of this.#lines.values()) line.close();
  }

  #queue(place: Place): Queue {
    const key = placeKey(place);
    let queue = this.#queues.get(key);
    if (!queue) {
      queue = { ...place, key, outage: new Outage(`append to ${key}`, this.cluster.closed), waiting: [], held: false };
      this.#queues.set(key, queue);
    }
    return queue;
  }

  /** Lets the rest of this turn of the event loop join the request. */
  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.#dispatch();
    });
  }

  #dispatch(): void {
    const ready = new Map<string, Queue[]>();
    let drained = true;
    for (const queue of this.#queues.values()) {
      if (queue.waiting.length === 0) continue;
      drained = false;
      if (queue.held) continue;
      const leader = this.cluster.leader(queue.topic, queue.partition);
      if (!leader) void this.#retry(queue, new Error('the partition has no leader'));
      else if (!this.#busy.has(leader)) ready.set(leader, [...(ready.get(leader) ?? []), queue]);
    }
    for (const [leader, queues] of ready) void this.#send(leader, queues);
    if (drained) this.#onDrained?.();
  }

  async #send(leader: string, queues: readonly Queue[]): Promise<void> {
    const line = this.#lines.get(leader) ?? new Line(leader, this.cluster.settings);
    this.#lines.set(leader, line);
    this.#busy.add(leader);
    const parcels = queues.map((queue) => {
      queue.held = true;
      return { topic: queue.topic, partition: queue.partition, appends: oneBatch(queue.waiting), queue };
    });
    try {
      const { places } = await line.send(produceExchange(parcels, Date.now(), SILENCE_LIMIT_MS));
      for (const { queue, appends } of parcels) this.#settle(queue, appends.length, places.get(queue.key));
    } catch (error) {
      for (const queue of queues) void this.#retry(queue, error);
    }
    this.#busy.delete(leader);
    this.#schedule();
  }

  #settle(queue: Queue, count: number, receipt: Receipt | undefined): void {
    if (!receipt) return void this.#retry(queue, new Error('the broker left the partition out of its answer'));
    const error = receipt.errorCode === 0 ? undefined : errorFromCode(receipt.errorCode);
    if (error && !FINAL_ERRORS.has(error.type)) return void this.#retry(queue, error);

    const cause = explained(error, 'Write', queue.topic);
    // A caller may only pass the failure on to its user, who cannot mend it.
    if (!isDenial(error)) this.#denied.delete(queue.topic);
    else if (!this.#denied.has(queue.topic)) {
      this.#denied.add(queue.topic);
      logger.error(describe(cause));
    }

    let offset = receipt.baseOffset;
    for (const { records, resolve, reject } of queue.waiting.splice(0, count)) {
      if (error) reject(failure(queue, cause));
      else resolve(offset);
      offset += records.length;
    }
    queue.held = false;
    queue.outage.over();
  }

  async #retry(queue: Queue, error: unknown): Promise<void> {
    queue.held = true;
    await this.cluster.recover(queue.outage, error);
    const now = performance.now();
    const overdue = queue.waiting.findLastIndex(({ deadline }) => deadline < now) + 1;
    for (const { reject } of queue.waiting.splice(0, overdue)) reject(failure(queue, error));
    queue.held = false;
    this.#schedule();
  }
}

function oneBatch(waiting: readonly Append[]): Append[] {
  let size = BATCH_HEADER_ROOM;
  const tooMany = waiting.findIndex((append) => (size += append.size) > BATCH_BYTES);
  return waiting.slice(0, tooMany < 0 ? waiting.length : Math.max(tooMany, 1));
}

function failure({ key }: Queue, cause: unknown): Error {
  return new Error(`could not append to ${key}: ${describe(cause)}`, { cause });
}
