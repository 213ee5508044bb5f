import type { Load } from './generator.js';

/** So that an interruption is seen, however slow the rate. */
const LONGEST_WAIT_MS = 100;

/** Sends what the timetable has due, as far as callers are free. */
export class Dispatcher implements Disposable {
  #free: number;
  #timer: NodeJS.Timeout | undefined;
  #ended: (() => void) | undefined;

  /** @param send gets the moments at which its requests were due. Each must be followed by `decided` or `failed`. */
  constructor(
    private readonly load: Load,
    private readonly send: (dues: readonly number[]) => void,
  ) {
    this.#free = load.callers;
  }

  /** Resolves once the timetable is over and nothing is in flight. */
  run(): Promise<void> {
    return new Promise((resolve) => {
      this.#ended = resolve;
      this.fill();
    });
  }

  /** Frees a caller for the next `fill`. */
  decided(): void {
    this.#free++;
  }

  failed(kind: string): void {
    this.load.tally.other(kind);
    setTimeout(() => {
      this.#free++;
      this.fill();
    }, this.load.timetable.backOff);
  }

  fill(): void {
    if (!this.#ended) return;
    const { timetable, callers } = this.load;
    const now = performance.now();
    const dues: number[] = [];
    for (let due; this.#free > 0 && (due = timetable.take(now)) !== undefined; this.#free--) dues.push(due);
    if (dues.length > 0) this.send(dues);

    const wait = timetable.wait(now);
    if (wait === undefined) return this.#free === callers ? this.#ended() : undefined;
    if (this.#free === 0) return;
    this.#timer ??= setTimeout(
      () => {
        this.#timer = undefined;
        this.fill();
      },
      Math.min(wait, LONGEST_WAIT_MS),
    );
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#ended = undefined;
  }
}
