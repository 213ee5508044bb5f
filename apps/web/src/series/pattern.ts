import { isDay, type Day } from '../time/wall-clock.js';

/** As a rule names them, from Monday. */
export const RULE_DAYS = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];
export const WORKING_DAYS = RULE_DAYS.slice(0, 5);

/** The rules that can be put in plain words. What one leaves out, it takes from the series' start. */
export interface Pattern {
  frequency: 'DAILY' | 'WEEKLY' | 'MONTHLY' | 'YEARLY';
  every: number;
  /** Any for a weekly rule, and for a monthly one the weekday that `nth` counts. */
  weekdays: string[];
  /** -1 is the last. */
  nth?: number;
  monthDay?: number;
  until?: Day;
  count?: number;
}

const WEEKDAY = `(?:${RULE_DAYS.join('|')})`;
const ANY_FREQUENCY = { INTERVAL: /^[1-9]\d*$/, COUNT: /^[1-9]\d*$/, UNTIL: /^\d{8}$/ };
const PLAIN_PARTS: Record<string, Record<string, RegExp>> = {
  DAILY: ANY_FREQUENCY,
  WEEKLY: { ...ANY_FREQUENCY, BYDAY: new RegExp(`^${WEEKDAY}(,${WEEKDAY})*$`) },
  MONTHLY: { ...ANY_FREQUENCY, BYDAY: new RegExp(`^([1-5]|-1)${WEEKDAY}$`), BYMONTHDAY: /^([1-9]|[12]\d|3[01])$/ },
  YEARLY: ANY_FREQUENCY,
};

/** Undefined for any other rule. Whether that one is valid is for the site to say. */
export function readPattern(rrule: string): Pattern | undefined {
  const entries = rrule.split(';').map((part) => part.split('=') as [string, string?]);
  const { FREQ = '', ...parts }: Record<string, string | undefined> = Object.fromEntries(entries);
  if (!Object.hasOwn(PLAIN_PARTS, FREQ)) return undefined;
  const plain = new Map(Object.entries(PLAIN_PARTS[FREQ] ?? {}));
  if (!Object.entries(parts).every(([name, value = '']) => plain.get(name)?.test(value))) return undefined;
  const { INTERVAL = '1', COUNT, UNTIL, BYDAY = '', BYMONTHDAY } = parts;
  const until = UNTIL?.replace(/(....)(..)(..)/, '$1-$2-$3');
  if ((BYDAY && BYMONTHDAY) || (until && (COUNT || !isDay(until)))) return undefined;
  return {
    frequency: FREQ as Pattern['frequency'],
    every: Number(INTERVAL),
    weekdays: RULE_DAYS.filter((day) => BYDAY.includes(day)),
    nth: Number.parseInt(BYDAY) || undefined,
    monthDay: Number(BYMONTHDAY) || undefined,
    until,
    count: Number(COUNT) || undefined,
  };
}

export function writePattern({ frequency, every, weekdays, nth, monthDay, until, count }: Pattern): string {
  const parts = {
    FREQ: frequency,
    INTERVAL: every > 1 && every,
    BYDAY: `${nth ?? ''}${RULE_DAYS.filter((day) => weekdays.includes(day)).join()}`,
    BYMONTHDAY: monthDay,
    UNTIL: until?.replaceAll('-', ''),
    COUNT: count,
  };
  return Object.entries(parts)
    .flatMap(([name, value]) => (value ? [`${name}=${value}`] : []))
    .join(';');
}
