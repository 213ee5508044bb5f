import type { Instant, WallTime } from '@roomlog/contracts';
import { DAY, MINUTE } from '@roomlog/domain';
import { quoted } from '../text.js';
import type { Clock } from './clock.js';
import { Flaw } from './flaw.js';
import { Properties } from './properties.js';
import { readRule, startsOf, type WrittenRule } from './written-rule.js';
import { readTime } from './written-time.js';

const MAX_RULES = 50;
const YEAR = 366 * DAY;
/** Changes are worked out this far at a time. */
const STRIDE = 70 * YEAR;

/** A STANDARD or DAYLIGHT: the times at which the clocks go from one offset to another. */
interface Observance {
  readonly before: number;
  readonly after: number;
  readonly first: WallTime;
  readonly others: readonly WallTime[];
  readonly rule?: WrittenRule;
}

interface Change extends Pick<Observance, 'before' | 'after'> {
  readonly at: Instant;
}

function readOffset(properties: Properties, name: string): number {
  const value = properties.first(name)?.value ?? '';
  const [, sign, hours, minutes] = /^([+-]?)([01]\d):?([0-5]\d)(?:\d\d)?$/.exec(value) ?? [];
  if (!hours) throw new Flaw('unreadable', `${name} is ${quoted(value)}, and not an offset such as +0100.`);
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

function readObservance(text: string): Observance {
  const properties = new Properties(text);
  const rule = readRule(properties);
  if (rule && rule.parts.FREQ !== 'YEARLY')
    throw new Flaw('unreadable', 'Its clocks change by a rule that is not yearly.');
  return {
    before: readOffset(properties, 'TZOFFSETFROM'),
    after: readOffset(properties, 'TZOFFSETTO'),
    first: readTime(properties.first('DTSTART') ?? { name: 'DTSTART', value: '' }).wall,
    others: properties.listed('RDATE').map((date) => readTime(date).wall),
    rule,
  };
}

function changesOf({ before, after, first, others, rule }: Observance, to: Instant): Change[] {
  const clock: Clock = { instantAt: (wall) => wall - before, wallAt: (instant) => instant + before };
  // Outlook's rules begin in 1601, and nothing is booked before 1970.
  const ruled = rule ? startsOf(rule, first, clock, { from: -2 * YEAR, to }) : [];
  return [first, ...others, ...ruled].map((wall) => ({ at: wall - before, before, after }));
}

/** The clock of a VTIMEZONE. The one of ical.js follows any rule for as long as that takes, and is slow to ask. */
export function definedClock(text: string): Clock {
  const observances = text
    .split(/\nBEGIN:(?:STANDARD|DAYLIGHT)/i)
    .slice(1)
    .map(readObservance);
  if (observances.length === 0) throw new Flaw('unreadable', 'It has neither a STANDARD nor a DAYLIGHT.');
  if (observances.filter(({ rule }) => rule).length > MAX_RULES) {
    throw new Flaw('unreadable', `It has more than ${MAX_RULES} rules.`);
  }
  const changesTo = (to: Instant): Change[] =>
    observances.flatMap((observance) => changesOf(observance, to)).toSorted((a, b) => a.at - b.at);

  let reach = STRIDE;
  let changes = changesTo(reach);
  const offset = (near: number, hasHappened: (change: Change) => boolean): number => {
    if (near + DAY > reach) {
      changes = changesTo(near + STRIDE);
      reach = near + STRIDE;
    }
    return changes.findLast(hasHappened)?.after ?? changes[0]?.before ?? 0;
  };
  return {
    instantAt: (wall) => wall - offset(wall, ({ at, before, after }) => at + Math.max(before, after) <= wall),
    wallAt: (instant) => instant + offset(instant, ({ at }) => at <= instant),
  };
}
