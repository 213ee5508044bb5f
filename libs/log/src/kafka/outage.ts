import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';

export const logger = new Logger('Kafka');

// kafkajs's own back-off grows to 30 s, and so stalls long after a broker is back.
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 500;
/** Leaders move in less than this, and nobody needs to hear of it. */
const WORTH_REPORTING_MS = 2_000;
/** Until then. A booking passes three partitions, and can meet the pause at each. */
const LONGEST_EARLY_PAUSE_MS = 150;

export function describe(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\s+/g, ' ').trim();
}

/** Paces the retries of one activity, and reports a run of failures once. */
export class Outage {
  #since: number | undefined;
  #pauseMs = FIRST_PAUSE_MS;
  #reported = false;

  constructor(
    private readonly activity: string,
    private readonly closed: AbortSignal,
  ) {}

  /** Resolves when it is time to try again. */
  async failed(error: unknown): Promise<void> {
    if (this.closed.aborted) return;
    this.#since ??= performance.now();
    if (!this.#reported && performance.now() - this.#since > WORTH_REPORTING_MS) {
      this.#reported = true;
      logger.warn(`Cannot ${this.activity}, and will keep trying: ${describe(error)}`);
    }
    const pauseMs = this.#pauseMs;
    this.#pauseMs = Math.min(pauseMs * 2, this.#reported ? LONGEST_PAUSE_MS : LONGEST_EARLY_PAUSE_MS);
    await sleep(pauseMs, undefined, { signal: this.closed }).catch(() => {});
  }

  over(): void {
    if (this.#reported) logger.log(`Can ${this.activity} again`);
    this.#since = undefined;
    this.#pauseMs = FIRST_PAUSE_MS;
    this.#reported = false;
  }
}
