import { LAST_INSTANT, MAX_OCCURRENCES, type Instant, type WallTime } from '@roomlog/contracts';
import { DAY, MINUTE } from '@roomlog/domain';
import { formatRule, InvalidRule, parseRule, type Rule } from '../rules/rule.js';
import { findStarts, type Found } from '../rules/search.js';
import { quoted } from '../text.js';
import type { Clock } from './clock.js';
import { Flaw, tooManyOccurrences } from './flaw.js';
import type { Properties } from './properties.js';
import { readTime, type WrittenTime } from './written-time.js';

/** With those that are past or left out. */
export const MAX_STARTS = 5 * MAX_OCCURRENCES;
const STEPS: Record<string, number> = { SECONDLY: 1000, MINUTELY: MINUTE, HOURLY: 60 * MINUTE };

/** Files hold more than a desk may type: an end in any year, beside a COUNT, and steps of less than a day. */
export interface WrittenRule {
  readonly text: string;
  /** Without UNTIL, and DAILY if there is a `step`. */
  readonly parts: Rule;
  readonly until?: WrittenTime;
  readonly step?: number;
}

function naming<T>(text: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InvalidRule)) throw error;
    throw new Flaw('unreadable', `The rule ${quoted(text)} cannot be followed: ${error.message}.`);
  }
}

function parse(written: string): WrittenRule {
  const upper = written.toUpperCase();
  const end = /\bUNTIL=([^;]*)/.exec(upper);
  const [frequency = '', unit = ''] = /\bFREQ=(SECONDLY|MINUTELY|HOURLY)\b/.exec(upper) ?? [];
  const rest = upper.replace(end?.[0] ?? '', '');
  const parts = parseRule(frequency ? rest.replace(frequency, 'FREQ=DAILY') : rest);
  const step = STEPS[unit];
  if (step && /\bBY/.test(rest)) throw new InvalidRule(`FREQ=${unit} is supported only without BY parts`);

  const endText = end?.[1]?.trim().replaceAll(/[-:]/g, '');
  const given = endText ? readTime({ name: 'UNTIL', value: endText }) : undefined;
  // An end in the year 4500 or 9999 is how some programs say that there is none.
  const until = given && given.wall < LAST_INSTANT ? given : undefined;
  const text = formatRule(parts).replace('FREQ=DAILY', frequency || '$&') + (until ? `;UNTIL=${endText}` : '');
  return { text, parts, until, step: step && step * (parts.INTERVAL ?? 1) };
}

export function readRule(properties: Properties): WrittenRule | undefined {
  const [text, other] = new Set(properties.all('RRULE').map(({ value }) => value));
  if (other !== undefined || properties.first('EXRULE')) {
    throw new Flaw('unreadable', 'It has a second RRULE or an EXRULE, and a series can have only one rule.');
  }
  return text === undefined ? undefined : naming(text, () => parse(text));
}

export function isEndless({ parts, until }: WrittenRule): boolean {
  return !parts.COUNT && !until;
}

function lastAdmitted({ wall, kind }: WrittenTime, clock: Clock): WallTime {
  if (kind === 'utc') return clock.wallAt(wall);
  return kind === 'date' ? wall + DAY - 1 : wall;
}

function stepThrough(step: number, first: WallTime, from: WallTime, last: WallTime, most: number): Found {
  const skipped = Math.ceil((from - first) / step);
  const length = Math.min(Math.floor((last - first) / step) + 1 - skipped, most);
  const starts = Array.from({ length }, (_, index) => first + (skipped + index) * step);
  return { starts, searchedTo: last, counted: false };
}

export interface Search {
  readonly from: WallTime;
  /** Not included. */
  readonly to: Instant;
  /** More than this are a flaw. */
  readonly most?: number;
}

/** DTSTART is among them and counts as the first, even if the rule would not give it (RFC 5545, 3.3.10). */
export function startsOf(rule: WrittenRule, first: WallTime, clock: Clock, search: Search): WallTime[] {
  const { parts, until, step } = rule;
  const { COUNT } = parts;
  const { most = MAX_STARTS } = search;
  if ((COUNT ?? 0) > MAX_STARTS) throw tooManyOccurrences();
  const from = COUNT ? first : Math.max(first, search.from);
  const to = search.to < LAST_INSTANT ? clock.wallAt(search.to) : LAST_INSTANT;
  const last = Math.min(to - 1, until ? lastAdmitted(until, clock) : Infinity);

  const found = step
    ? stepThrough(step, first, from, last, COUNT ?? most + 1)
    : naming(rule.text, () => findStarts(parts, first, from, last, most + 1));
  const offRule = first >= from && first <= last && found.starts[0] !== first;
  const all = (offRule ? [first, ...found.starts] : found.starts).slice(0, COUNT);
  const starts = all.filter((start) => start >= search.from);
  if (starts.length > most) throw tooManyOccurrences();
  if (found.searchedTo < last && all.length !== COUNT) {
    const date = new Date(found.searchedTo).toISOString().slice(0, 10);
    throw new Flaw('unreadable', `The rule ${quoted(rule.text)} has not ended by ${date}, and is followed no further.`);
  }
  return starts;
}
