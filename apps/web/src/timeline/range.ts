import { locale } from '../language.js';
import { addDays, formatWallTime, minutesBetween, type Day } from '../time/wall-clock.js';

export type View = 'day' | 'week' | 'month';

export const DAY = 24 * 60;

/** The days on show. `to` is the first day after them. */
export interface Range {
  readonly view: View;
  readonly from: Day;
  readonly to: Day;
}

interface WeekInfo {
  readonly firstDay: number;
}

// Browsers have a method, a property or neither.
const place: Intl.Locale & { getWeekInfo?: () => WeekInfo; weekInfo?: WeekInfo } = new Intl.Locale(locale);

/** Sunday is 0. */
export const FIRST_WEEKDAY = ((place.getWeekInfo?.() ?? place.weekInfo)?.firstDay ?? 1) % 7;

const firstOfMonth = (day: Day): Day => `${day.slice(0, 8)}01`;

export function rangeOf(view: View, date: Day): Range {
  if (view === 'day') return { view, from: date, to: addDays(date, 1) };
  if (view === 'month') return { view, from: firstOfMonth(date), to: firstOfMonth(addDays(firstOfMonth(date), 31)) };
  const from = addDays(date, -((new Date(date).getUTCDay() - FIRST_WEEKDAY + 7) % 7));
  return { view, from, to: addDays(from, 7) };
}

export function rangeBefore({ view, from }: Range): Range {
  return rangeOf(view, addDays(from, -1));
}

export function daysOf({ from, to }: Pick<Range, 'from' | 'to'>): Day[] {
  return Array.from({ length: minutesBetween(from, to) / DAY }, (_, index) => addDays(from, index));
}

export function nameOf({ view, from, to }: Range): string {
  const date = { day: 'numeric', month: 'short', year: 'numeric' } as const;
  if (view === 'day') return formatWallTime(from, { ...date, weekday: 'short' });
  if (view === 'month') return formatWallTime(from, { month: 'long', year: 'numeric' });
  const format = new Intl.DateTimeFormat(locale, { ...date, timeZone: 'UTC' });
  return format.formatRange(new Date(from), new Date(addDays(to, -1)));
}
