import { ERASURE_MARKER } from '@roomlog/contracts';
import type { Log } from '@roomlog/log';

/** The broker's clock need not agree with this one. */
const MARGIN = 1.25;
const LONGEST_TIMER = 2 ** 31 - 1;

/** Writes one partition's erasure markers. An idle topic is never compacted, so it later writes one of them again. */
export class Eraser {
  readonly #timers = new Set<NodeJS.Timeout>();
  /** When the last of the timers is due, by the steady clock. */
  #coveredUntil = 0;

  constructor(
    private readonly log: Log,
    private readonly partition: number,
  ) {}

  async erase(values: readonly string[]): Promise<void> {
    await this.log.erase(this.partition, values, ERASURE_MARKER);
    if (values[0]) this.#repeatLater(values[0]);
  }

  /** The last owner may have gone before it could. */
  resume(lastMarked: string | undefined): void {
    if (!lastMarked || !this.log.closesSegmentsAfter) return;
    this.#repeat(lastMarked);
    this.#repeatLater(lastMarked);
  }

  stop(): void {
    for (const timer of this.#timers) clearTimeout(timer);
  }

  #repeatLater(value: string): void {
    const { closesSegmentsAfter: wait } = this.log;
    const now = performance.now();
    if (!wait || now + 1.1 * wait < this.#coveredUntil) return;
    this.#coveredUntil = now + MARGIN * wait;
    const timer = setTimeout(
      () => this.#timers.delete(timer) && this.#repeat(value),
      Math.min(MARGIN * wait, LONGEST_TIMER),
    );
    this.#timers.add(timer.unref());
  }

  #repeat(value: string): void {
    this.log.erase(this.partition, [value], ERASURE_MARKER).catch(() => this.#repeatLater(value));
  }
}
