import type { Instant, Period } from '@roomlog/contracts';
import { DAY, MINUTE, wallTimeOf, weekdayOf } from '@roomlog/domain';

/** Every zone's hours begin at one of these. */
const QUARTER = 15 * MINUTE;

export const hourOf = (instant: Instant, zone: string): number => new Date(wallTimeOf(instant, zone)).getUTCHours();

/** Adds up time by a zone's weekdays and hours. A booking costs the same however long it is. */
export class WeekGrid {
  readonly #first: number;
  /** For each quarter: by how much the number of running bookings changes at its start, and what to take off for edges. */
  readonly #steps: Float64Array;
  readonly #edges: Float64Array;

  constructor(
    period: Period,
    private readonly zone: string,
  ) {
    this.#first = Math.floor(period.start / QUARTER) * QUARTER;
    const quarters = Math.floor((period.end - this.#first) / QUARTER) + 1;
    this.#steps = new Float64Array(quarters);
    this.#edges = new Float64Array(quarters);
  }

  /** Both must lie in the period. */
  add(start: Instant, end: Instant, weight: number): void {
    this.#step(start - this.#first, weight);
    this.#step(end - this.#first, -weight);
  }

  /** Into milliseconds for each hour of the week, from Monday's first. */
  addTo(hours: Float64Array): void {
    let running = 0;
    this.#steps.forEach((step, quarter) => {
      running += step;
      const time = running * QUARTER - (this.#edges[quarter] as number);
      if (time === 0) return;
      const wall = wallTimeOf(this.#first + quarter * QUARTER, this.zone);
      hours[24 * weekdayOf(wall) + Math.floor((24 * (wall % DAY)) / DAY)]! += time;
    });
  }

  #step(since: number, weight: number): void {
    const quarter = Math.floor(since / QUARTER);
    this.#steps[quarter]! += weight;
    this.#edges[quarter]! += weight * (since - quarter * QUARTER);
  }
}
