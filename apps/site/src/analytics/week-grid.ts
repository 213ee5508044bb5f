import type { Instant, Period } from '@roomlog/contracts';
import { DAY, midnightBefore, MINUTE, offsetAt, wallTimeOf, weekdayOf } from '@roomlog/domain';

/** Every zone's hours begin at one of these. */
const QUARTER = 15 * MINUTE;
const QUARTERS_IN_A_DAY = DAY / QUARTER;

function quarterOfWeek(instant: Instant, zone: string): number {
  const wall = wallTimeOf(instant, zone);
  return QUARTERS_IN_A_DAY * weekdayOf(wall) + Math.floor((wall - midnightBefore(wall)) / QUARTER);
}

/** How many of the next 24 hours' quarters begin before the clocks change. On such a day, each look at them is dear. */
function steadyQuartersFrom(begins: Instant, zone: string): number {
  const offset = offsetAt(begins, zone);
  let [same, changed] = [0, QUARTERS_IN_A_DAY];
  if (offsetAt(begins + DAY, zone) === offset) return changed;
  while (changed - same > 1) {
    const middle = (same + changed) >> 1;
    if (offsetAt(begins + middle * QUARTER, zone) === offset) same = middle;
    else changed = middle;
  }
  return changed;
}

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
    for (let day = 0; day < this.#steps.length; day += QUARTERS_IN_A_DAY) {
      const begins = this.#first + day * QUARTER;
      const steady = steadyQuartersFrom(begins, this.zone);
      const [before, after] = [quarterOfWeek(begins, this.zone), quarterOfWeek(begins + steady * QUARTER, this.zone)];
      for (let nth = 0; nth < QUARTERS_IN_A_DAY && day + nth < this.#steps.length; nth++) {
        running += this.#steps[day + nth] as number;
        const quarter = nth < steady ? before + nth : after + nth - steady;
        hours[Math.floor(quarter / 4) % (7 * 24)]! += running * QUARTER - (this.#edges[day + nth] as number);
      }
    }
  }

  #step(since: number, weight: number): void {
    const quarter = (since / QUARTER) | 0;
    this.#steps[quarter]! += weight;
    this.#edges[quarter]! += weight * (since - quarter * QUARTER);
  }
}
