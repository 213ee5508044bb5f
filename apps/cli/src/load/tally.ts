import type { Stay } from './workload.js';

export interface Acknowledged extends Stay {
  readonly id: string;
}

/** What a tally has gathered, as plain data that can pass between processes. */
export interface Counts {
  readonly acknowledged: readonly Acknowledged[];
  readonly others: Readonly<Record<string, number>>;
  /** How many decisions took each number of microseconds. */
  readonly latencies: ReadonlyMap<number, number>;
}

/** How a load's requests ended. Only a booking or a clash is a decision, and only decisions are timed. */
export class Tally implements Counts {
  readonly acknowledged: Acknowledged[] = [];
  readonly others: Record<string, number> = {};
  /** Not Node's histogram, which cannot be sent to another process. */
  readonly latencies = new Map<number, number>();
  #decisions = 0;

  get decisions(): number {
    return this.#decisions;
  }

  booked(id: string, { roomId, start, end }: Stay, milliseconds: number): void {
    this.acknowledged.push({ id, roomId, start, end });
    this.#time(toFourDigits(milliseconds * 1000), 1);
  }

  clashed(milliseconds: number): void {
    this.#time(toFourDigits(milliseconds * 1000), 1);
  }

  other(kind: string, times = 1): void {
    this.others[kind] = (this.others[kind] ?? 0) + times;
  }

  /** The percentiles are then those that one tally of all the requests would give. */
  add({ acknowledged, others, latencies }: Counts): void {
    for (const booking of acknowledged) this.acknowledged.push(booking);
    for (const [kind, times] of Object.entries(others)) this.other(kind, times);
    for (const [microseconds, times] of latencies) this.#time(microseconds, times);
  }

  /** In milliseconds. */
  latency(percentile: number): number {
    let rank = Math.ceil((this.#decisions * percentile) / 100);
    for (const [microseconds, times] of [...this.latencies].toSorted(([a], [b]) => a - b)) {
      rank -= times;
      if (rank <= 0) return microseconds / 1000;
    }
    return 0;
  }

  #time(microseconds: number, times: number): void {
    this.#decisions += times;
    this.latencies.set(microseconds, (this.latencies.get(microseconds) ?? 0) + times);
  }
}

function toFourDigits(value: number): number {
  let step = 1;
  while (value >= step * 10_000) step *= 10;
  return Math.round(value / step) * step;
}
