import { createHistogram } from 'node:perf_hooks';
import type { Stay } from './workload.js';

export interface Acknowledged extends Stay {
  readonly id: string;
}

/** How a load's requests ended. Only a booking or a clash is a decision, and only decisions are timed. */
export class Tally {
  readonly acknowledged: Acknowledged[] = [];
  readonly others: Record<string, number> = {};
  readonly #microseconds = createHistogram();
  #clashes = 0;

  get decisions(): number {
    return this.acknowledged.length + this.#clashes;
  }

  booked(id: string, { roomId, start, end }: Stay, milliseconds: number): void {
    this.acknowledged.push({ id, roomId, start, end });
    this.#time(milliseconds);
  }

  clashed(milliseconds: number): void {
    this.#clashes++;
    this.#time(milliseconds);
  }

  other(kind: string): void {
    this.others[kind] = (this.others[kind] ?? 0) + 1;
  }

  /** In milliseconds. */
  latency(percentile: number): number {
    return this.#microseconds.percentile(percentile) / 1000;
  }

  #time(milliseconds: number): void {
    this.#microseconds.record(Math.max(1, Math.round(milliseconds * 1000)));
  }
}
