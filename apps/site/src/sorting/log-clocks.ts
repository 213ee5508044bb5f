import type { Decision, Instant } from '@roomlog/contracts';
import type { Replica } from '../replica/replica.js';
import type { Submitter } from '../requests/submitter.js';

/** Each tick is kept for ever. */
const TICK_EVERY = 1000;

/** How far each partition's time has come. That a step did not happen is known only once all have passed its time. */
export class LogClocks {
  readonly #clocks: Instant[];
  /** No tick goes to a partition before this. */
  readonly #resting: Instant[];

  constructor(
    private readonly replica: Replica,
    private readonly submitter: Submitter,
    start: Instant,
  ) {
    this.#clocks = replica.numbers.map(() => start);
    this.#resting = replica.numbers.map(() => 0);
  }

  get least(): Instant {
    return Math.min(...this.#clocks);
  }

  note(partition: number, { command, at }: Decision): void {
    // As for the aggregator, only a command that is in time vouches for the clock.
    if (command && at <= command.deadline) this.#clocks[partition] = at;
  }

  /** Sends a tick to the idle partitions that have not reached this time. */
  urge(time: Instant): void {
    for (const [partition, clock] of this.#clocks.entries()) {
      if (clock >= time || Date.now() < (this.#resting[partition] ?? 0) || this.replica.halted.has(partition)) continue;
      this.#resting[partition] = Infinity;
      void this.submitter
        .insist({ type: 'Tick', roomId: this.replica.keyIn(partition) })
        .catch(() => {})
        .then(() => (this.#resting[partition] = Date.now() + TICK_EVERY));
    }
  }
}
