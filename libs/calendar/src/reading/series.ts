import { LAST_INSTANT, MAX_OCCURRENCES, type Instant } from '@roomlog/contracts';
import { DAY } from '@roomlog/domain';
import type { ScheduleItem, Sitting } from '../schedule.js';
import { quoted } from '../text.js';
import { instantOf, periodOf, sittingOf, type CalendarEvent, type Timing } from './event.js';
import { Flaw, tooManyOccurrences } from './flaw.js';
import { movedLike, readOverrides, type Override } from './overrides.js';
import { isEndless, MAX_STARTS, readRule, startsOf, type Search } from './written-rule.js';
import { readDuration, spanOf } from './written-time.js';

export interface Window {
  /** A rule without an end gives no date from here on. It may depend on the first start. */
  readonly horizon: Instant | ((first: Instant) => Instant);
  /** Such a rule may have run for decades. With this, the limit is on each two years of it rather than on all. */
  readonly withHistory?: boolean;
  /** The dates of a series that are over by then are left out, and do not count towards the limit. */
  readonly from?: Instant;
}

export interface Series extends Pick<ScheduleItem, 'sittings' | 'repeats' | 'cutAt'> {
  readonly overrides: readonly Override[];
}

const TWO_YEARS = 731 * DAY;

/** The same search, in stretches of two years back from its end. */
function inStretches(search: Search, { wall, clock }: Timing['start']): Search[] {
  const stretches: Search[] = [];
  for (let { to } = search; clock.wallAt(to) > Math.max(search.from, wall); to -= TWO_YEARS)
    stretches.unshift({ ...search, from: Math.max(search.from, clock.wallAt(to - TWO_YEARS)), to });
  return stretches;
}

function addedDates(event: CalendarEvent, first: Timing): Timing[] {
  return event.properties.listed('RDATE').map((property) => {
    const [value = '', end] = property.value.split('/');
    const start = event.dateIn(first.start, { ...property, value });
    if (!end) return { start, length: first.length };
    const rest = { ...property, value: end };
    const length = /^\+?P/i.test(end) ? readDuration(rest) : event.lengthTo(rest, start);
    if (spanOf(length) > 0) return { start, length };
    throw new Flaw('no-end', `The RDATE ${quoted(property.value)} ends at the moment that it starts.`);
  });
}

/** How long before `from` the rule may put a date that is still not over by then. */
function leadTime(first: Timing, ranges: readonly Override[]): number {
  const { start, end } = periodOf(first);
  return ranges.reduce(
    (most, { recurrenceId, becomes }) => Math.max(most, becomes ? periodOf(becomes.timing).end - recurrenceId : 0),
    end - start,
  );
}

export function readSeries(
  event: CalendarEvent,
  first: Timing,
  changes: readonly CalendarEvent[],
  window: Window,
): Series {
  if (changes.length > MAX_STARTS) throw tooManyOccurrences();
  const { start, length } = first;
  const { horizon, from = 0 } = window;
  const details = event.details();
  const rule = readRule(event.properties);
  const end = typeof horizon === 'number' ? horizon : horizon(instantOf(start));
  const cutAt = rule && isEndless(rule) ? end : undefined;
  const isLongRunning = window.withHistory && cutAt !== undefined;
  const overrides = readOverrides(changes, first, details);
  const overridden = new Set(overrides.map(({ recurrenceId }) => recurrenceId));
  const ranges = overrides.filter(({ andFuture }) => andFuture);
  const excluded = new Set(event.properties.listed('EXDATE').map((date) => instantOf(event.dateIn(start, date))));
  const added = addedDates(event, first);
  if (added.length > MAX_STARTS) throw tooManyOccurrences();

  const search = {
    from: start.clock.wallAt(from - leadTime(first, ranges)) + 1,
    to: cutAt ?? LAST_INSTANT,
    most: Math.min(MAX_OCCURRENCES + excluded.size + overridden.size, MAX_STARTS),
  };
  const searches = isLongRunning ? inStretches(search, start) : [search];
  const ruled = rule ? searches.flatMap((each) => startsOf(rule, start.wall, start.clock, each)) : [start.wall];
  const planned = [...ruled.map((wall) => ({ start: { ...start, wall }, length })), ...added];

  const all: Sitting[] = [];
  for (const [recurrenceId, timing] of new Map(planned.map((date) => [instantOf(date.start), date]))) {
    if (excluded.has(recurrenceId) || overridden.has(recurrenceId)) continue;
    const range = ranges.findLast((override) => override.recurrenceId < recurrenceId);
    if (!range) all.push({ ...sittingOf(timing, details), recurrenceId });
    else if (range.becomes) {
      const moved = movedLike(range.planned, range.becomes.timing, timing.start);
      all.push({ ...sittingOf(moved, range.becomes.details), recurrenceId, overridden: true });
    }
  }
  // An override stands whatever the rule and EXDATE say: MRBS lists every changed date in EXDATE too.
  for (const { becomes, recurrenceId } of overrides) {
    const sitting = becomes && sittingOf(becomes.timing, becomes.details);
    if (sitting && Math.min(sitting.start, recurrenceId) < (cutAt ?? Infinity)) {
      all.push({ ...sitting, recurrenceId, overridden: true });
    }
  }

  const sittings = all
    .filter((sitting) => sitting.end > from && sitting.start >= 0 && sitting.end <= LAST_INSTANT)
    .toSorted((a, b) => a.start - b.start || a.end - b.end);
  if (sittings.length > MAX_OCCURRENCES * Math.max(searches.length, 1)) throw tooManyOccurrences();
  const repeats = {
    first: periodOf(first),
    ...(rule && { rrule: rule.text }),
    ...(start.clock.zone && { zone: start.clock.zone }),
    exdates: [...excluded].filter((date) => !overridden.has(date)).toSorted((a, b) => a - b),
    rdates: added.map((date) => instantOf(date.start)).toSorted((a, b) => a - b),
  };
  return { sittings, repeats, overrides, ...(cutAt !== undefined && { cutAt }) };
}
