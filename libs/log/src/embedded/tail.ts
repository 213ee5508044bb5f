import type { LogRecord } from '../log.js';

/** The newest records of a partition, in memory, where readers that keep up find them. */
export class Tail {
  #records: LogRecord[] = [];
  #sleepers = new Set<() => void>();

  constructor(public end: number) {}

  get first(): number {
    return this.end - this.#records.length;
  }

  add(records: readonly LogRecord[]): void {
    this.#records.push(...records);
    this.end += records.length;
    this.wake();
  }

  from(offset: number): LogRecord[] {
    return this.#records.slice(offset - this.first);
  }

  forgetBefore(offset: number): void {
    if (offset > this.first) this.#records = this.from(offset);
  }

  /** Resolves at the next record, or when the signal aborts. */
  changed(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        this.#sleepers.delete(wake);
        signal.removeEventListener('abort', wake);
        resolve();
      };
      this.#sleepers.add(wake);
      signal.addEventListener('abort', wake);
    });
  }

  wake(): void {
    for (const wake of this.#sleepers) wake();
  }
}
