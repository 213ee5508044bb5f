import { CHAIN_START, isHalt, type LogBatch, type LogClient } from '@roomlog/log';
import type { Outline } from './outline.js';
import type { Outliner } from './outliner.js';
import { packOutlines, unpackOutlines } from './packed-outlines.js';
import type { Stretch } from './stretch.js';

/** One partition's chain, read as far as it is asked for. */
export class Chain {
  position = CHAIN_START;
  damage: string | undefined;
  /** The first that has been read, and not yet visited. */
  next: Outline | undefined;
  #rest: Iterator<Outline, undefined> | undefined;
  #batches: AsyncIterator<LogBatch> | undefined;
  #ahead: Promise<Stretch> | undefined;

  constructor(
    private readonly log: LogClient,
    private readonly outliner: Outliner,
    readonly partition: number,
    private readonly signal: AbortSignal,
  ) {}

  /** Whether there was more before that offset. The next batch is then worked on while this one is visited. */
  async readOn(end: number): Promise<boolean> {
    if (!this.#goesOn(end)) return false;
    const stretch = await (this.#ahead ?? this.#read());
    ({ position: this.position, damage: this.damage } = stretch);
    this.#rest = unpackOutlines(stretch.outlines);
    this.step();
    this.#ahead = this.#goesOn(end) ? this.#read() : undefined;
    this.#ahead?.catch(() => {});
    return true;
  }

  step(): void {
    this.next = this.#rest?.next().value;
  }

  #goesOn(end: number): boolean {
    return !this.damage && this.position.nextOffset < end;
  }

  async #read(): Promise<Stretch> {
    const { log, partition, position, signal } = this;
    this.#batches ??= log.read('events', partition, position.nextOffset, signal)[Symbol.asyncIterator]();
    try {
      const step = await this.#batches.next();
      signal.throwIfAborted();
      if (step.done) throw new Error('the log was closed');
      return await this.outliner.stretchOf(partition, position, step.value);
    } catch (error) {
      if (!isHalt(error)) throw error;
      return { outlines: packOutlines([]), position, damage: error.message };
    }
  }

  async close(): Promise<void> {
    await this.#batches?.return?.();
  }
}
