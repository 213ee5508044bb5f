interface Waiter<Result> {
  readonly until: number;
  readonly resolve: (result: Result | undefined) => void;
}

const SWEEP_EVERY = 100;

/** Callers who wait for a result by its id. One timer sweeps them all, which costs less than a timer for each. */
export class Waiters<Result> {
  readonly #waiting = new Map<string, Waiter<Result>[]>();
  #sweeper: NodeJS.Timeout | undefined;

  get size(): number {
    return this.#waiting.size;
  }

  has(id: string): boolean {
    return this.#waiting.has(id);
  }

  /** Resolves to nothing if no result comes by then, which is by the steady clock. */
  wait(id: string, until: number): Promise<Result | undefined> {
    if (!this.#sweeper) this.#sweeper = setTimeout(() => this.#sweep(), SWEEP_EVERY);
    return new Promise((resolve) => {
      const others = this.#waiting.get(id);
      if (others) others.push({ until, resolve });
      else this.#waiting.set(id, [{ until, resolve }]);
    });
  }

  tell(id: string, result: Result): void {
    const waiters = this.#waiting.get(id);
    if (!waiters) return;
    this.#waiting.delete(id);
    // Emptied, as a Map's outgrown tables keep their entries alive until a full collection.
    for (const { resolve } of waiters.splice(0)) resolve(result);
  }

  /** Nobody waits any longer. */
  dismissAll(): void {
    for (const waiters of this.#waiting.values()) for (const { resolve } of waiters) resolve(undefined);
    this.#waiting.clear();
  }

  #sweep(): void {
    const now = performance.now();
    for (const [id, waiters] of this.#waiting) {
      while (waiters[0] && waiters[0].until <= now) waiters.shift()?.resolve(undefined);
      if (waiters.length === 0) this.#waiting.delete(id);
    }
    this.#sweeper = this.size > 0 ? setTimeout(() => this.#sweep(), SWEEP_EVERY) : undefined;
  }
}
