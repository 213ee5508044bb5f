import { locale } from '../language.js';

const DAY = 24 * 60;

const amount = (value: number, unit: string): string =>
  value.toLocaleString(locale, { style: 'unit', unit, unitDisplay: 'long' });

/** In the largest unit that gives a whole number: "90 minutes", "2 hours", "3 days". */
export function formatDuration(minutes: number): string {
  if (minutes === 0 || minutes % 60 !== 0) return amount(minutes, 'minute');
  return minutes % DAY === 0 ? amount(minutes / DAY, 'day') : amount(minutes / 60, 'hour');
}
