import { MAX_RULE_LENGTH } from '@roomlog/contracts';
import { allowedWeekdays } from 'rrule-temporal';
import { canonicalUntil } from './until.js';

const MAX_TIMES_A_DAY = 5000;
const FREQUENCIES = ['DAILY', 'WEEKLY', 'MONTHLY', 'YEARLY'] as const;
const BY_DAY = /^([+-]?(0?[1-9]|[1-4]\d|5[0-3]))?(MO|TU|WE|TH|FR|SA|SU)$/;
const RANGES = {
  BYSECOND: [0, 59],
  BYMINUTE: [0, 59],
  BYHOUR: [0, 23],
  BYMONTH: [1, 12],
  BYMONTHDAY: [-31, 31],
  BYYEARDAY: [-366, 366],
  BYWEEKNO: [-53, 53],
  BYSETPOS: [-366, 366],
} as const;

/** A rule's parts, in the order in which they were written. */
export interface Rule extends Partial<Record<keyof typeof RANGES, number[]>> {
  FREQ: (typeof FREQUENCIES)[number];
  INTERVAL?: number;
  COUNT?: number;
  UNTIL?: string;
  BYDAY?: string[];
  WKST?: string;
}

/** Its message follows the name of whatever held the rule, as in "rrule: FREQ is missing". */
export class InvalidRule extends Error {}

function refuse(message: string): never {
  throw new InvalidRule(message);
}

function readNumbers(name: keyof typeof RANGES, value: string): number[] {
  const [least, most] = RANGES[name];
  const numbers = value.split(',').map((item) => {
    const number = /^[+-]?\d+$/.test(item) ? Number(item) : NaN;
    if (number >= least && number <= most && (number !== 0 || least === 0)) return number;
    return refuse(`${name} takes whole numbers from ${least} to ${most}${least < 0 ? ' but 0' : ''}, not "${item}"`);
  });
  return [...new Set(numbers)];
}

function readPart(name: string, value: string): Rule[keyof Rule] {
  switch (name) {
    case 'FREQ':
      if (FREQUENCIES.some((frequency) => frequency === value)) return value;
      return refuse(`FREQ must be DAILY, WEEKLY, MONTHLY or YEARLY, not "${value}"`);
    case 'COUNT':
    case 'INTERVAL': {
      const most = name === 'COUNT' ? Number.MAX_SAFE_INTEGER : 10_000;
      if (!/^\d+$/.test(value) || Number(value) < 1) refuse(`${name} must be a whole number from 1, not "${value}"`);
      return Number(value) <= most ? Number(value) : refuse(`${name} must be at most ${most}`);
    }
    case 'UNTIL':
      return (
        canonicalUntil(value) ??
        refuse(`UNTIL must be a date in the years 1970 to 2999, such as 20311231 or 20311231T170000Z, not "${value}"`)
      );
    case 'WKST':
      if (allowedWeekdays.some((day) => day === value)) return value;
      return refuse(`WKST must be one of ${allowedWeekdays.join(', ')}, not "${value}"`);
    case 'BYDAY':
      return [...new Set(value.split(','))].map((day) =>
        BY_DAY.test(day) ? day : refuse(`BYDAY takes days such as MO, 2TU or -1FR, not "${day}"`),
      );
    default:
      if (Object.hasOwn(RANGES, name)) return readNumbers(name as keyof typeof RANGES, value);
      return refuse(`"${name}" is not a supported part of a rule`);
  }
}

/** RFC 5545, section 3.3.10, forbids all of these but the last. */
function checkCombination(rule: Rule): void {
  const { FREQ, BYHOUR, BYMINUTE, BYSECOND } = rule;
  if (rule.COUNT && rule.UNTIL) refuse('give COUNT or UNTIL, not both');
  if (rule.BYWEEKNO && FREQ !== 'YEARLY') refuse('BYWEEKNO needs FREQ=YEARLY');
  if (rule.BYYEARDAY && FREQ !== 'YEARLY') refuse('BYYEARDAY needs FREQ=YEARLY');
  if (rule.BYMONTHDAY && FREQ === 'WEEKLY') refuse('BYMONTHDAY does not go with FREQ=WEEKLY');
  if (rule.BYDAY?.some((day) => day.length > 2) && (FREQ === 'DAILY' || FREQ === 'WEEKLY' || rule.BYWEEKNO)) {
    refuse('a numbered BYDAY, such as 2TU, needs FREQ=MONTHLY, or FREQ=YEARLY without BYWEEKNO');
  }
  if (rule.BYSETPOS && Object.keys(rule).filter((name) => name.startsWith('BY')).length === 1) {
    refuse('BYSETPOS needs another BY part to pick from');
  }
  if ((BYHOUR?.length ?? 1) * (BYMINUTE?.length ?? 1) * (BYSECOND?.length ?? 1) > MAX_TIMES_A_DAY) {
    refuse(`BYHOUR, BYMINUTE and BYSECOND may give at most ${MAX_TIMES_A_DAY} times a day`);
  }
}

/** The library drops values that are out of range, which would book another series than the one that was meant. */
export function parseRule(text: string): Rule {
  if (text.length > MAX_RULE_LENGTH) refuse(`must be at most ${MAX_RULE_LENGTH} characters long`);
  const upper = text.toUpperCase().trim();
  const line = /\b(DTSTART|DTEND|EXDATE|RDATE|EXRULE)\b/.exec(upper)?.[0];
  if (line) refuse(`give the RRULE line alone, without ${line}`);
  // Only spaces beside punctuation go: "BYMONTHDAY=1 5" must not become the 15th.
  const body = upper.replaceAll(/\s*([:;,=])\s*/g, '$1').replace(/^RRULE:/, '');
  if (body.includes('RRULE')) refuse('give only one RRULE');

  const parts = new Map<string, Rule[keyof Rule]>();
  for (const part of body.split(';').filter(Boolean)) {
    const equals = part.indexOf('=');
    if (equals < 1) refuse(`"${part}" is not of the form NAME=VALUE, as in FREQ=WEEKLY;COUNT=10`);
    const name = part.slice(0, equals);
    if (parts.has(name)) refuse(`${name} is given twice`);
    parts.set(name, readPart(name, part.slice(equals + 1)));
  }
  if (!parts.has('FREQ')) refuse('FREQ is missing, as in FREQ=WEEKLY;COUNT=10');
  const rule = Object.fromEntries(parts) as unknown as Rule;
  checkCombination(rule);
  return rule;
}

export function formatRule(rule: Rule): string {
  return Object.entries(rule)
    .map(([name, value]) => `${name}=${String(value)}`)
    .join(';');
}
