import {
  addMinutes,
  dayOf,
  formatClock,
  formatHours,
  formatWallTime,
  minutesBetween,
  wallTimeOf,
  type Day,
  type WallTime,
} from '../time/wall-clock.js';

/** In wall-clock time. An offset, where the API gave one, is ignored. */
export interface Period {
  readonly start: string;
  readonly end: string;
}

/** The grid, in minutes. */
export const STEP = 15;

export function snap(time: string, round: (steps: number) => number = Math.round): WallTime {
  const day = dayOf(time);
  return addMinutes(day, round(minutesBetween(day, time) / STEP) * STEP);
}

export const isBefore = (one: string, other: string): boolean => wallTimeOf(one) < wallTimeOf(other);
export const earlier = (one: string, other: string): string => (isBefore(other, one) ? other : one);
export const later = (one: string, other: string): string => (isBefore(one, other) ? other : one);

export function overlap(one: Period, other: Period): boolean {
  return isBefore(one.start, other.end) && isBefore(other.start, one.end);
}

export function areSame(one: Period, other: Period): boolean {
  return wallTimeOf(one.start) === wallTimeOf(other.start) && wallTimeOf(one.end) === wallTimeOf(other.end);
}

export const lastDayOf = ({ end }: Period): Day => dayOf(addMinutes(end, -1));
export const endsOnItsDay = (period: Period): boolean => dayOf(period.start) === lastDayOf(period);

/** As short as it can be: dates appear only for a period that runs into another day. */
export function timesOf(period: Period): string {
  const { start, end } = period;
  if (dayOf(start) === dayOf(end)) return formatHours(period);
  if (endsOnItsDay(period)) return `${formatClock(start)} – ${formatClock(end)}`;
  const options = { day: 'numeric', month: 'short', hour: 'numeric', minute: '2-digit' } as const;
  return `${formatWallTime(start, options)} – ${formatWallTime(end, options)}`;
}

export function dayAndTimesOf(period: Period): string {
  if (!endsOnItsDay(period)) return timesOf(period);
  return `${formatWallTime(period.start, { weekday: 'short', day: 'numeric', month: 'short' })}, ${timesOf(period)}`;
}
