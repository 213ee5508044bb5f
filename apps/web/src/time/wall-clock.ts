import { locale } from '../language.js';

// Pages work in the hotel's wall-clock time, as text. The browser's own zone never enters: sums and formats treat that
// text as UTC, and the site settles what a change of the clocks means.

/** Such as 2031-05-06T09:00. The API's times start with one. */
export type WallTime = string;
/** Such as 2031-05-06. */
export type Day = string;

const MINUTE = 60_000;

export const wallTimeOf = (time: string): WallTime => `${time.slice(0, 10)}T${time.slice(11, 16) || '00:00'}`;
export const dayOf = (time: string): Day => time.slice(0, 10);
/** Such as 09:00. */
export const clockOf = (time: string): string => time.slice(11, 16);

const asDate = (time: string): Date => new Date(`${wallTimeOf(time)}Z`);

export function addMinutes(time: string, minutes: number): WallTime {
  return wallTimeOf(new Date(asDate(time).getTime() + minutes * MINUTE).toISOString());
}

export function addDays(day: Day, days: number): Day {
  return dayOf(addMinutes(day, days * 24 * 60));
}

export function minutesBetween(start: string, end: string): number {
  return (asDate(end).getTime() - asDate(start).getTime()) / MINUTE;
}

export function isDay(text: unknown): text is Day {
  return typeof text === 'string' && /^\d{4}-\d\d-\d\d$/.test(text) && asDate(text).toJSON()?.startsWith(text);
}

export function nowAt(timeZone: string, instant = Date.now()): WallTime {
  // Swedish dates are ISO dates.
  return wallTimeOf(new Date(instant).toLocaleString('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' }));
}

const formats = new Map<string, Intl.DateTimeFormat>();

function formatFor(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
  formats.set(key, format);
  return format;
}

const CLOCK = { hour: 'numeric', minute: '2-digit' } as const;
const DATE = { weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' } as const;

export const formatWallTime = (time: string, options: Intl.DateTimeFormatOptions): string =>
  formatFor(options).format(asDate(time));
export const formatClock = (time: string): string => formatWallTime(time, CLOCK);
export const formatDay = (time: string): string => formatWallTime(time, DATE);
export const formatMoment = (time: string): string => formatWallTime(time, { ...DATE, ...CLOCK });

/** With its date, or both dates if they differ. */
export function formatPeriod({ start, end }: { start: string; end: string }): string {
  return formatFor({ ...DATE, ...CLOCK }).formatRange(asDate(start), asDate(end));
}

/** Without a date, where it lies within a day. */
export function formatHours({ start, end }: { start: string; end: string }): string {
  return formatFor(CLOCK).formatRange(asDate(start), asDate(end));
}

/** Such as "Central European Time". */
export function zoneName(timeZone: string): string {
  const parts = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: 'longGeneric' }).formatToParts();
  return parts.find(({ type }) => type === 'timeZoneName')?.value ?? timeZone;
}

/** From 0 for Monday. */
export const weekdayOf = (time: string): number => (asDate(time).getUTCDay() + 6) % 7;

const A_MONDAY = '2001-01-01';

export const weekdayName = (weekday: number, length: 'long' | 'short'): string =>
  formatWallTime(addDays(A_MONDAY, weekday), { weekday: length });

/** Without its date, if it lies within the day that is being talked of. */
export function formatPeriodOn(day: Day, period: { start: string; end: string }): string {
  return dayOf(period.start) === day && dayOf(period.end) === day ? formatHours(period) : formatPeriod(period);
}

/** Such as "6–12 May 2031". */
export function formatDays(first: Day, last: Day): string {
  return formatFor({ day: 'numeric', month: 'short', year: 'numeric' }).formatRange(asDate(first), asDate(last));
}
