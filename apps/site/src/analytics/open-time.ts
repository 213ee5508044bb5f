import type { Instant, Period } from '@roomlog/contracts';

const SLOT = 60 * 60_000;

/** How much of a period a room is open. It answers in constant time, as it is asked twice for each booking. */
export class OpenTime {
  /** Each stretch in which it is open, in order, and how long it has been open before. */
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #before: number[] = [];
  /** For each hour of the period, the first of them that ends after its start. */
  readonly #firstIn: Int32Array;
  readonly total: number;

  constructor(
    private readonly period: Period,
    closed: readonly Period[],
  ) {
    let [from, total] = [period.start, 0];
    for (const { start, end } of [
      ...closed.toSorted((a, b) => a.start - b.start),
      { start: period.end, end: Infinity },
    ]) {
      const to = Math.min(start, period.end);
      if (to > from) {
        this.#open(from, to, total);
        total += to - from;
      }
      from = Math.max(from, end);
    }
    this.#open(period.end, Infinity, (this.total = total));
    let index = 0;
    this.#firstIn = Int32Array.from({ length: Math.floor((period.end - period.start) / SLOT) + 1 }, (_, slot) => {
      while ((this.#ends[index] as number) <= period.start + slot * SLOT) index += 1;
      return index;
    });
  }

  /** Both must lie in the period. */
  between(start: Instant, end: Instant): number {
    return this.#until(end) - this.#until(start);
  }

  #until(instant: Instant): number {
    let index = this.#firstIn[((instant - this.period.start) / SLOT) | 0] as number;
    while ((this.#ends[index] as number) <= instant) index += 1;
    const since = instant - (this.#starts[index] as number);
    return (this.#before[index] as number) + (since > 0 ? since : 0);
  }

  #open(start: Instant, end: Instant, before: number): void {
    this.#starts.push(start);
    this.#ends.push(end);
    this.#before.push(before);
  }
}
