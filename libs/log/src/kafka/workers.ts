import type { PartitionWork } from '../log.js';
import { describe, logger } from './outage.js';

/** Runs the work of the partitions that one member holds. */
export class Workers {
  readonly #held = new Map<number, AbortController>();
  readonly #latest = new Map<number, Promise<void>>();

  constructor(private readonly work: PartitionWork) {}

  get partitions(): number[] {
    return [...this.#held.keys()];
  }

  /** Aborts the work of all other partitions, and leaves alone what is already running. */
  hold(partitions: readonly number[]): void {
    for (const [partition, controller] of this.#held) {
      if (partitions.includes(partition)) continue;
      this.#held.delete(partition);
      controller.abort();
    }
    for (const partition of partitions) {
      if (this.#held.has(partition)) continue;
      const controller = new AbortController();
      this.#held.set(partition, controller);
      this.#latest.set(partition, this.#run(partition, controller.signal, this.#latest.get(partition)));
    }
  }

  async stop(): Promise<void> {
    this.hold([]);
    await Promise.all(this.#latest.values());
  }

  async #run(partition: number, signal: AbortSignal, previous: Promise<void> | undefined): Promise<void> {
    // A partition can come back before its aborted work has wound down.
    if (previous) await previous;
    try {
      if (!signal.aborted) await this.work(partition, signal);
    } catch (error) {
      logger.error(`The work on partition ${partition} failed: ${describe(error)}`);
    }
  }
}
