import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { pack, type ChainPosition, type LogBatch } from '@roomlog/log';
import { stretchOf, type Stretch } from './stretch.js';

/** Fewer records are checked before a thread has started. */
const WORTH_A_THREAD = 30_000;
/** Batches: enough to keep the thread busy while this one does a batch itself. */
const QUEUE = 4;

/** A thread, if it would help. It cannot load the source, which tests run. */
export function threadFor(records: number): Worker | undefined {
  const helps = records >= WORTH_A_THREAD && availableParallelism() > 1 && !import.meta.url.endsWith('.ts');
  return helps ? new Worker(join(import.meta.dirname, 'outline-thread.js')) : undefined;
}

/** Outlines batches on another core, and on this one whenever that has enough to do, or has not started yet. */
export class Outliner {
  /** By partition, as each has one batch under way at most. */
  readonly #waiting = new Map<number | undefined, (stretch?: Stretch) => void>();
  hasThread = false;

  constructor(private readonly thread: Worker | undefined) {
    thread?.on('message', ([partition, stretch]: [number?, Stretch?]) => {
      this.hasThread = true;
      this.#waiting.get(partition)?.(stretch);
      this.#waiting.delete(partition);
    });
  }

  /** What fails on the thread is done again here, so that its error is thrown as it is. */
  async stretchOf(partition: number, position: ChainPosition, batch: LogBatch): Promise<Stretch> {
    const hasRoom = this.hasThread && this.#waiting.size < QUEUE;
    return (hasRoom && (await this.#handOver(partition, position, batch))) || stretchOf(partition, position, batch);
  }

  #handOver(partition: number, position: ChainPosition, batch: LogBatch): Promise<Stretch | undefined> {
    const packed = pack(batch);
    this.thread?.postMessage([partition, position, packed], [packed.values.buffer as ArrayBuffer]);
    return new Promise((resolve) => this.#waiting.set(partition, resolve));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.thread?.terminate();
  }
}
