import { WEEKDAYS, type Closure, type Opening, type PolicyInForce, type WallTime } from '@roomlog/contracts';
import { DAY, midnightBefore, MINUTE } from '../time/wall-clock.js';

/** In wall-clock time. A closure has a name, and time outside the opening hours has none. */
export interface ClosedSpan {
  readonly start: WallTime;
  readonly end: WallTime;
  readonly name?: string;
}

const timeOfDay = (clock: string): number => (Number(clock.slice(0, 2)) * 60 + Number(clock.slice(3))) * MINUTE;
export const wallTimeIn = (text: string): WallTime => Date.parse(text.includes('T') ? `${text}Z` : text);
const yearOf = (wall: WallTime): number => new Date(wall).getUTCFullYear();

/** In a year without 29 February, all of that day is the midnight before 1 March. */
function yearsLater(wall: WallTime, years: number): WallTime {
  const later = new Date(wall).setUTCFullYear(yearOf(wall) + years);
  return new Date(later).getUTCMonth() === new Date(wall).getUTCMonth() ? later : midnightBefore(later);
}

/** Counts from Monday. 1970 began on a Thursday. */
export const weekdayOf = (wall: WallTime): number => ((Math.floor(wall / DAY) % 7) + 10) % 7;

/** When a room is closed. */
export class Timetable {
  readonly alwaysOpen: boolean;
  /** For each weekday, in order, from its midnight. */
  readonly #week: ClosedSpan[][] | undefined;
  readonly #closures: readonly Closure[];
  readonly #byYear = new Map<number, ClosedSpan[]>();

  constructor({ openingHours, closures }: Pick<PolicyInForce, 'openingHours' | 'closures'>) {
    this.alwaysOpen = openingHours === 'always' && closures.length === 0;
    this.#week = openingHours === 'always' ? undefined : weekOf(openingHours);
    this.#closures = closures;
  }

  closuresWithin(from: WallTime, to: WallTime): ClosedSpan[] {
    if (this.#closures.length === 0) return [];
    const found = new Map<string, ClosedSpan>();
    for (let year = yearOf(from), last = yearOf(to); year <= last; year++) {
      for (const span of this.#closuresIn(year)) {
        if (span.start < to && span.end > from) found.set(`${span.start} ${span.end} ${span.name}`, span);
      }
    }
    return [...found.values()];
  }

  /** The gaps between openings. Those at the edges are followed for a day, and cut there. */
  *gapsWithin(from: WallTime, to: WallTime): Generator<ClosedSpan> {
    if (!this.#week) return;
    const last = midnightBefore(to) + 2 * DAY;
    let closedFrom = midnightBefore(from) - DAY;
    for (let day = closedFrom; day < last && closedFrom < to; day += DAY) {
      for (const { start, end } of this.#week[weekdayOf(day)] ?? []) {
        if (day + start > Math.max(closedFrom, from) && closedFrom < to) yield { start: closedFrom, end: day + start };
        closedFrom = Math.max(closedFrom, day + end);
      }
    }
    if (closedFrom < to) yield { start: closedFrom, end: last };
  }

  #closuresIn(year: number): ClosedSpan[] {
    let spans = this.#byYear.get(year);
    if (spans) return spans;
    spans = this.#closures
      .flatMap(({ name, yearly, ...texts }) => {
        const [start, end] = [wallTimeIn(texts.start), wallTimeIn(texts.end)];
        const shifts = yearly ? [year - 1 - yearOf(start), year - yearOf(start)] : [0];
        return shifts.map((years) => ({ name, start: yearsLater(start, years), end: yearsLater(end, years) }));
      })
      // 29 February comes to nothing in most years.
      .filter(({ start, end }) => start < end && yearOf(start) <= year && yearOf(end) >= year);
    this.#byYear.set(year, spans);
    return spans;
  }
}

function weekOf(openings: readonly Opening[]): ClosedSpan[][] {
  return WEEKDAYS.map((weekday) =>
    openings
      .filter(({ days }) => days.includes(weekday))
      .map(({ from, to }) => ({ start: timeOfDay(from), end: timeOfDay(to) + (to > from ? 0 : DAY) }))
      .toSorted((a, b) => a.start - b.start),
  );
}
