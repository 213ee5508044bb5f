import type { LogBatch } from '../log.js';
import type { Unpacked } from './wire/unpack.js';

/** Nothing more is fetched for a caller that has this much waiting. */
const PREFETCH_BYTES = 1024 * 1024;

/** One read's place in a partition, and what has been fetched for it but not yet taken. */
export class Cursor {
  #waiting: LogBatch[] = [];
  #size = 0;
  #ended = false;
  #error: Error | undefined;
  #wake: (() => void) | undefined;

  constructor(
    /** The next offset to fetch. */
    public position: number,
    private readonly onHungry: () => void,
  ) {}

  get hungry(): boolean {
    return this.#size < PREFETCH_BYTES && !this.#ended && !this.#error;
  }

  wants(from: number, next: number): boolean {
    return this.hungry && from <= this.position && this.position < next;
  }

  /** Takes only what follows its position, whoever the batch was fetched for. So nothing is missed or repeated. */
  offer({ from, next, records, size }: Unpacked): void {
    if (!this.wants(from, next)) return;
    const { position } = this;
    this.#size += size;
    this.#add({
      from: position,
      next,
      records: from === position ? records : records.filter((r) => r.offset >= position),
    });
  }

  /** The offsets before `first` have expired. An empty batch says so at once, as no record may follow for days. */
  skipTo(first: number): void {
    this.#add({ from: first, next: first, records: [] });
  }

  fail(error: Error): void {
    this.#error = error;
    this.#wake?.();
  }

  end(): void {
    this.#ended = true;
    this.#wake?.();
  }

  async *batches(): AsyncGenerator<LogBatch> {
    while (!this.#ended) {
      if (this.#waiting.length > 0) yield this.#take();
      else if (this.#error) throw this.#error;
      else await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  #add(batch: LogBatch): void {
    this.#waiting.push(batch);
    this.position = batch.next;
    this.#wake?.();
  }

  /** All that adjoins, as one batch: the further a caller falls behind, the more it does at a time. */
  #take(): LogBatch {
    const gap = this.#waiting.findIndex(({ from }, index, all) => index > 0 && from !== all[index - 1]?.next);
    const run = this.#waiting.splice(0, gap < 0 ? this.#waiting.length : gap) as [LogBatch, ...LogBatch[]];
    if (this.#waiting.length === 0) {
      if (!this.hungry) this.onHungry();
      this.#size = 0;
    }
    if (run.length === 1) return run[0];
    return { from: run[0].from, next: (run.at(-1) as LogBatch).next, records: run.flatMap(({ records }) => records) };
  }
}
