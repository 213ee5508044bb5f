import { findStarts, formatRule, InvalidRule, lastAdmitted, parseRule, type Rule } from '@roomlog/calendar';
import { LAST_INSTANT } from '@roomlog/contracts';
import { invalid, Problem } from '../http/problem.js';

export { shiftRule } from './recurrence-shift.js';

const MAX_STARTS = 1000;
const LAST = LAST_INSTANT - 1;

/** All times are wall-clock times: milliseconds since 1970 as if the hotel were in UTC. */
export interface Expansion {
  /** Canonical text: upper case, no "RRULE:" prefix, no spaces. */
  readonly rrule: string;
  /** Ascending, no repeats, never empty. */
  readonly starts: number[];
  /** Only for a rule with neither COUNT nor UNTIL: no start at or after this was produced. */
  readonly horizon?: number;
}

function dateOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

function emptySeries(from: number, searchedTo?: number): Problem {
  const span = searchedTo === undefined ? 'on' : `to ${dateOf(searchedTo)}, which is as far as it is searched`;
  return new Problem(422, 'empty-series', `The rule has no occurrence from ${dateOf(from)} ${span}.`);
}

function tooMany(rule: Rule, firstTooMany?: number): Problem {
  const end =
    rule.UNTIL && firstTooMany !== undefined
      ? `an UNTIL before ${new Date(firstTooMany).toISOString().slice(0, 19)}`
      : 'a COUNT of at most 1000';
  const detail = `A series holds at most 1,000 occurrences. Give ${end}, or no end, which books up to two years.`;
  return new Problem(422, 'too-many-occurrences', detail);
}

function expandToEnd(rule: Rule, first: number, from: number, zone: string): number[] {
  // An edit may count as many starts again that lie behind it.
  if ((rule.COUNT ?? 0) > (from > first ? 2 : 1) * MAX_STARTS) throw tooMany(rule);
  const last = rule.UNTIL ? Math.min(lastAdmitted(rule.UNTIL, zone), LAST) : LAST;
  const { starts, searchedTo, counted } = findStarts(rule, first, from, last, MAX_STARTS + 1);
  if (starts.length > MAX_STARTS) throw tooMany(rule, starts[MAX_STARTS]);
  const cutShort = !counted && searchedTo < last;
  if (cutShort && (starts.length > 0 || searchedTo < from)) {
    throw new InvalidRule(
      `a rule of this kind is followed only to ${dateOf(searchedTo)}: end it by then, or give no end`,
    );
  }
  if (starts.length === 0) throw emptySeries(from, cutShort ? searchedTo : undefined);
  if (rule.COUNT && !counted) throw new InvalidRule('COUNT is not reached by the end of the year 2999');
  return starts;
}

function expandTwoYears(rule: Rule, first: number, from: number): Omit<Expansion, 'rrule'> {
  const date = new Date(from);
  const last = Math.min(date.setUTCFullYear(date.getUTCFullYear() + 2) - 1, LAST);
  const { starts, searchedTo } = findStarts(rule, first, from, last, MAX_STARTS + 1);
  return { starts: starts.slice(0, MAX_STARTS), horizon: starts[MAX_STARTS] ?? searchedTo + 1 };
}

function expandEndless(rule: Rule, first: number, from: number): Omit<Expansion, 'rrule'> {
  const soon = expandTwoYears(rule, first, from);
  if (soon.starts.length > 0) return soon;
  // A rule such as 29 February can pause for longer than two years.
  const { starts, searchedTo } = findStarts(rule, first, from, LAST, 1);
  if (starts[0] === undefined) throw emptySeries(from, searchedTo < LAST ? searchedTo : undefined);
  return expandTwoYears(rule, first, starts[0]);
}

/**
 * @param first the series' first start (DTSTART)
 * @param zone the hotel's IANA zone, needed only for an UNTIL in UTC
 * @param since for edits: drop starts before this (they still count towards COUNT), and count the horizon and the limit
 * of 1,000 from it
 */
export function expandRule(text: string, first: number, zone: string, since = first): Expansion {
  try {
    const rule = parseRule(text);
    const rrule = formatRule(rule);
    const from = Math.max(first, since);
    if (rule.COUNT || rule.UNTIL) return { rrule, starts: expandToEnd(rule, first, from, zone) };
    return { rrule, ...expandEndless(rule, first, from) };
  } catch (error) {
    throw error instanceof InvalidRule ? invalid({ field: 'rrule', message: error.message }) : error;
  }
}
