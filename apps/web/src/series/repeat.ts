import { addDays, weekdayOf, type Day } from '../time/wall-clock.js';
import { readPattern, RULE_DAYS, WORKING_DAYS, writePattern, type Pattern } from './pattern.js';

export type DayInMonth = 'date' | 'nth' | 'last';

/** What the editor holds. It names days by the booking's own where it can, so that the rule follows a new date. */
export interface Repeat {
  kind: Pattern['frequency'] | 'WEEKDAYS' | 'CUSTOM';
  /** As typed, like `count`. */
  every: number | string;
  /** None means the booking's own. */
  weekdays: string[];
  dayInMonth: DayInMonth;
  ends: 'never' | 'on' | 'after';
  until: Day;
  count: number | string;
  custom: string;
  /** The rule that was read, and for which day. It stands until a field or the day is changed. */
  stored?: { rrule: string; day: Day };
}

export function usualRepeat(day: Day): Repeat {
  const until = addDays(day, 13 * 7);
  return { kind: 'WEEKLY', every: 1, weekdays: [], dayInMonth: 'date', ends: 'after', until, count: 10, custom: '' };
}

const ruleDayOf = (day: Day): string[] => RULE_DAYS.filter((_, index) => index === weekdayOf(day));
const dateOf = (day: Day): number => Number(day.slice(8));

/** The ways to name a day in its month. */
export function daysInMonth(day: Day): DayInMonth[] {
  if (dateOf(day) > 28) return ['date', 'last'];
  return dateOf(addDays(day, 7)) < dateOf(day) ? ['date', 'nth', 'last'] : ['date', 'nth'];
}

/** A new date may be neither the last of its weekday nor among the first four. Then it is the other. */
export function dayInMonthOf({ dayInMonth }: Repeat, day: Day): DayInMonth {
  if (daysInMonth(day).includes(dayInMonth)) return dayInMonth;
  return dayInMonth === 'nth' ? 'last' : 'nth';
}

function daysOf(repeat: Repeat, day: Day): Pick<Pattern, 'weekdays' | 'nth' | 'monthDay'> {
  if (repeat.kind === 'WEEKDAYS') return { weekdays: WORKING_DAYS };
  if (repeat.kind === 'WEEKLY') return { weekdays: repeat.weekdays.length > 0 ? repeat.weekdays : ruleDayOf(day) };
  if (repeat.kind !== 'MONTHLY') return { weekdays: [] };
  const way = dayInMonthOf(repeat, day);
  if (way === 'date') return { weekdays: [], monthDay: dateOf(day) };
  return { weekdays: ruleDayOf(day), nth: way === 'last' ? -1 : Math.ceil(dateOf(day) / 7) };
}

export function patternOf(repeat: Repeat, day: Day): Pattern {
  const { kind, ends } = repeat;
  return {
    frequency: kind === 'WEEKDAYS' || kind === 'CUSTOM' ? 'WEEKLY' : kind,
    every: kind === 'WEEKDAYS' ? 1 : Number(repeat.every) || 1,
    ...daysOf(repeat, day),
    until: ends === 'on' ? repeat.until : undefined,
    count: ends === 'after' ? Number(repeat.count) || 1 : undefined,
  };
}

export function ruleOf(repeat: Repeat, day: Day): string {
  if (repeat.stored?.day === day) return repeat.stored.rrule;
  return repeat.kind === 'CUSTOM' ? repeat.custom.trim() : writePattern(patternOf(repeat, day));
}

/** A rule that the editor's fields would not give back stays as its text. */
export function repeatOf(rrule: string, day: Day): Repeat {
  const usual = usualRepeat(day);
  const asText: Repeat = { ...usual, kind: 'CUSTOM', custom: rrule };
  const pattern = readPattern(rrule);
  if (!pattern) return asText;
  const { frequency, every, weekdays, nth, monthDay, until, count } = pattern;
  const repeat: Repeat = {
    ...usual,
    kind: every === 1 && weekdays.join() === WORKING_DAYS.join() ? 'WEEKDAYS' : frequency,
    every,
    weekdays: weekdays.join() === ruleDayOf(day).join() ? [] : weekdays,
    dayInMonth: !nth ? 'date' : nth < 0 ? 'last' : 'nth',
    ends: until ? 'on' : count ? 'after' : 'never',
    until: until ?? usual.until,
    count: count ?? usual.count,
  };
  const leavesDayToStart = weekdays.length === 0 && !monthDay;
  return leavesDayToStart || ruleOf(repeat, day) === writePattern(pattern) ? repeat : asText;
}

/** The fields would spell out a day that the rule leaves to its start, and take it from a date that may have moved. */
export function storedRepeat(rrule: string, day: Day): Repeat {
  return { ...repeatOf(rrule, day), stored: { rrule, day } };
}
