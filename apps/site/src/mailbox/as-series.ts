import type { Repeat } from '@roomlog/contracts';
import { instantNear, midnightBefore, wallTimeOf } from '@roomlog/domain';
import { Problem } from '../http/problem.js';
import { expandRule } from '../series/recurrence.js';
import type { Errand } from './errand.js';
import type { Said } from './statements.js';
import type { Wish } from './wishes.js';

export interface AsSeries {
  readonly said: Said;
  /** The dates that are as the rule has them. */
  readonly usual: readonly [Wish, ...Wish[]];
  /** For the given dates. */
  readonly repeatOn: (wishes: readonly Wish[]) => Repeat;
}

/**
 * The mail's series as one of ours, if its rule gives the same days at the hotel. It need not give the same times, as
 * the organiser's clocks may change on other dates. Any other date is booked by itself.
 */
export function asSeries({ said: all, wishes, wanted, zone }: Errand): AsSeries | undefined {
  const said = all.find(({ statement }) => statement === wishes.whole);
  if (!said?.repeats?.rrule) return undefined;
  const { rrule: text, first } = said.repeats;
  const wall = (instant: number): number => wallTimeOf(instant, zone);
  const dates = wanted.filter(
    ({ by, date, start, end }) =>
      by === said.statement &&
      date === instantNear(wall(start), zone) &&
      date === start &&
      wall(end) - wall(start) === first.end - first.start &&
      said.titles?.get(date) === said.title &&
      start > Date.now() &&
      !said.repeats?.rdates.includes(start),
  );
  const [earliest, ...later] = dates;
  if (!earliest) return undefined;
  try {
    const since = midnightBefore(wall(earliest.start));
    const { rrule, starts, horizon } = expandRule(text, wall(first.start), zone, since);
    const days = new Set(starts.map(midnightBefore));
    if (!days.has(since)) return undefined;
    const usual = later.filter(({ start }) => days.has(midnightBefore(wall(start))));
    if (usual.length < later.length / 2) return undefined;
    const repeatOn = (some: readonly Wish[]): Repeat => ({
      rrule,
      horizon,
      starts: some.map(({ date, start }) => wall(date ?? start)).toSorted((a, b) => a - b),
    });
    return { said, usual: [earliest, ...usual], repeatOn };
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}
