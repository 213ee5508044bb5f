import { locale } from '../language.js';

const DAY = 24 * 60;

const amount = (value: number, unit: string): string =>
  value.toLocaleString(locale, { style: 'unit', unit, unitDisplay: 'long' });

/** Never in days, which in a sum of meetings would read as working days: "90 minutes", "48 hours". */
export function formatInHours(minutes: number): string {
  return minutes === 0 || minutes % 60 !== 0 ? amount(minutes, 'minute') : amount(minutes / 60, 'hour');
}

/** In the largest unit that gives a whole number: "90 minutes", "2 hours", "3 days". */
export function formatDuration(minutes: number): string {
  return minutes !== 0 && minutes % DAY === 0 ? amount(minutes / DAY, 'day') : formatInHours(minutes);
}
