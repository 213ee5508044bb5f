import { t } from 'i18next';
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

/** Such as "12 minutes ago". */
export function formatAge(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return t('a moment ago');
  const format = new Intl.RelativeTimeFormat(locale);
  if (minutes < 120) return format.format(-minutes, 'minute');
  return minutes < 2 * DAY
    ? format.format(-Math.floor(minutes / 60), 'hour')
    : format.format(-Math.floor(minutes / DAY), 'day');
}
