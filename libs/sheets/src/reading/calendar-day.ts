import type { WallTime } from '@roomlog/contracts';
import type { DateOrder } from './table.js';
import type { WrittenDay } from './written-day.js';

const LEAP_YEAR = 2000;

/** Its midnight, if that year has such a day, and on the weekday that was written. */
export function dayIn(year: number, written: WrittenDay, order: DateOrder | undefined): WallTime | undefined {
  const [first, second] = written.numbers;
  const [month, day] = written.eitherWay && order === 'dmy' ? [second, first] : [first, second];
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCFullYear() === year;
  return exists && (written.weekday ?? date.getUTCDay()) === date.getUTCDay() ? date.getTime() : undefined;
}

export const canBeRead = (written: WrittenDay, order: DateOrder | undefined): boolean =>
  written.year === undefined
    ? dayIn(LEAP_YEAR, { ...written, weekday: undefined }, order) !== undefined
    : dayIn(written.year, written, order) !== undefined;

/**
 * A date falls on the same weekday no sooner than five years later. So the weekday names the year, within the five
 * years from one before the booking was made.
 */
export function dayNear(created: WallTime, written: WrittenDay, order: DateOrder | undefined): WallTime | undefined {
  if (written.weekday === undefined) return undefined;
  const year = new Date(created).getUTCFullYear();
  const [from, to] = [new Date(created).setUTCFullYear(year - 1), new Date(created).setUTCFullYear(year + 4)];
  return [-1, 0, 1, 2, 3, 4]
    .map((years) => dayIn(year + years, written, order))
    .find((day) => day !== undefined && day >= from && day < to);
}
