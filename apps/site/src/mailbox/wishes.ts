import type { Instant, Period, Statement } from '@roomlog/contracts';
import { instantNear, wallTimeOf } from '@roomlog/domain';

/** What the organiser wants of a room on one date. */
export interface Wish extends Period {
  /** Where the rule had put it. A meeting that does not repeat has none. */
  readonly date?: Instant;
  /** The statement that asks for it. */
  readonly by: Statement;
}

export interface Wishes {
  /** The newest statement about the whole meeting, unless none has come yet. */
  readonly whole?: Statement;
  /** In order of time. */
  readonly all: readonly Wish[];
  /** The statement that has the last word on each date, whether or not it wants the room. */
  readonly lastWords: ReadonlyMap<Instant | undefined, Statement>;
}

const asksFor = ({ cancels, rooms }: Statement, roomId: string): boolean => !cancels && rooms.includes(roomId);

/** RFC 5546 goes by SEQUENCE and then DTSTAMP. Copies of one version can each name only the room that they were sent to. */
function oldestFirst(statements: readonly Statement[], roomId: string): Statement[] {
  const weight = (each: Statement): number => (each.cancels ? 2 : Number(asksFor(each, roomId)));
  return statements
    .filter(({ cancels, rooms }) => !cancels || rooms.length === 0 || rooms.includes(roomId))
    .toSorted((a, b) => a.sequence - b.sequence || a.stamp - b.stamp || weight(a) - weight(b));
}

/** An exception stays through a change to its series that keeps its date and needs no new SEQUENCE, such as a new title. */
function outlives(exception: Statement, whole: Statement, keepsDate: boolean): boolean {
  if (exception.sequence < whole.sequence) return false;
  if (keepsDate || exception.stamp > whole.stamp) return true;
  return exception.stamp === whole.stamp && (!whole.cancels || exception.sequence > whole.sequence);
}

/** A later date goes as far along the series' clocks as the one that the statement names. */
function movedOn({ date = 0, sittings: [first] }: Statement, later: Instant, zone: string): Period | undefined {
  if (!first || later === date) return first;
  const start = instantNear(wallTimeOf(later, zone) + wallTimeOf(first.start, zone) - wallTimeOf(date, zone), zone);
  return { start, end: start + first.end - first.start };
}

/**
 * What all the mails about a meeting come to for one room. It depends on which have come, and not on their order.
 * @param hotelZone for a series that names no zone of its own
 */
export function wishesOf(statements: readonly Statement[], roomId: string, hotelZone: string): Wishes {
  const ordered = oldestFirst(statements, roomId);
  const wholes = ordered
    .filter(({ date }) => date === undefined)
    .map((whole) => ({ whole, sittings: new Map(whole.sittings.map((sitting) => [sitting.date, sitting])) }));
  const exceptions = ordered.filter(({ date }) => date !== undefined);
  const { whole, sittings } = wholes.at(-1) ?? {};

  const exceptionOn = (date: Instant): Statement | undefined => {
    const stands = (each: Statement): boolean =>
      wholes.every((version) => outlives(each, version.whole, version.sittings.has(date)));
    const reaches = (each: Statement): boolean => Boolean(each.onward) && (each.date ?? date) < date;
    const covering = exceptions.filter((each) => (each.date === date || reaches(each)) && stands(each));
    const own = covering.findLast((each) => each.date === date);
    // A date that was changed alone is not moved along with the rest, but ends with them.
    return own ? covering.findLast((each) => each === own || !asksFor(each, roomId)) : covering.at(-1);
  };

  const lastWords = new Map<Instant | undefined, Statement>();
  const all: Wish[] = [];
  for (const date of new Set([...(sittings?.keys() ?? []), ...exceptions.map((each) => each.date)])) {
    const exception = date === undefined ? undefined : exceptionOn(date);
    const by = exception ?? whole;
    if (!by) continue;
    lastWords.set(date, by);
    const exists = by.date === date || sittings?.has(date);
    const period = exception ? movedOn(exception, date ?? 0, whole?.zone ?? hotelZone) : sittings?.get(date);
    if (exists && period && asksFor(by, roomId)) all.push({ start: period.start, end: period.end, date, by });
  }
  return { whole, all: all.toSorted((a, b) => a.start - b.start), lastWords };
}
