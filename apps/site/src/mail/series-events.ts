import { findStarts, formatRule, parseRule, type BookedEvent } from '@roomlog/calendar';
import { LAST_INSTANT, type Instant, type Series, type WallTime } from '@roomlog/contracts';
import { DAY, instantNear } from '@roomlog/domain';

/** A date of a series that is in the recipient's calendar, and where the pattern had put it. */
export interface SeriesDate {
  readonly planned: WallTime;
  readonly event: BookedEvent;
}

/** The rule's first dates, however the series ends. A rule that has too few from there gives way to a daily one. */
function slotsOf(text: string, first: WallTime, count: number): { rrule: string; slots: WallTime[] } {
  const { COUNT: _count, UNTIL: _until, ...rule } = parseRule(text);
  const { starts } = findStarts(rule, first, first, LAST_INSTANT - 1, count);
  if (starts.length === count) return { rrule: formatRule(rule), slots: starts };
  return { rrule: 'FREQ=DAILY', slots: Array.from({ length: count }, (_, index) => first + index * DAY) };
}

const looksOf = ({ start, end, title, location, status, private: hidden }: BookedEvent): string =>
  JSON.stringify([end - start, title, location, status, hidden]);

function usualAmong(events: readonly BookedEvent[]): BookedEvent | undefined {
  const counts = new Map<string, number>();
  for (const looks of events.map(looksOf)) counts.set(looks, (counts.get(looks) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return events.find((event) => counts.get(looksOf(event)) === most);
}

/**
 * A series as a rule and its exceptions. Outlook drops RDATEs, so none is used: the nth date of the pattern stands on the
 * nth date of the rule, and overrides it if they differ, as they do before a new rule took over.
 */
export function seriesEvents(series: Series, dates: readonly SeriesDate[], zone: string): BookedEvent[] {
  const own = dates.map(({ planned }) => planned);
  const [first, last] = [Math.min(...own), Math.max(...own)];
  const gaps = [...series.planned, ...series.skipped]
    .filter((time) => time !== null)
    .filter((time) => time > first && time < last && !own.includes(time));
  const places: { planned: WallTime; event?: BookedEvent }[] = [
    ...dates,
    ...[...new Set(gaps)].map((planned) => ({ planned })),
  ].toSorted((a, b) => a.planned - b.planned);
  const { rrule, slots } = slotsOf(series.rrule, first, places.length);
  const starts = slots.map((slot) => instantNear(slot, zone));
  const [usual, start, until] = [usualAmong(dates.map(({ event }) => event)), starts[0], starts.at(-1)];
  if (!usual || start === undefined || until === undefined) return [];

  const exdates: Instant[] = [];
  const overrides: BookedEvent[] = [];
  for (const [index, slot] of starts.entries()) {
    const event = places[index]?.event;
    if (!event) exdates.push(slot);
    else if (event.start !== slot || looksOf(event) !== looksOf(usual))
      overrides.push({ ...event, recurrenceId: slot });
  }
  const repeats = { rrule, until, zone, exdates };
  return [{ ...usual, start, end: start + usual.end - usual.start, repeats }, ...overrides];
}
