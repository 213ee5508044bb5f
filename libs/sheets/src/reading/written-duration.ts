import { DAY, MINUTE } from '@roomlog/domain';
import { plain } from './grid.js';

const HOUR = 60 * MINUTE;

const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(?:s|secs?|seconds?)$/, 1000],
  [/^(?:m|mn|mins?|minut(?:es?|en|os?))$/, MINUTE],
  [/^(?:h|hrs?|hours?|std|stunden?|heures?|horas?)$/, HOUR],
  [/^(?:d|days?|tage?|jours?|dias?)$/, DAY],
];

const unitOf = (word: string): number | undefined => UNITS.find(([names]) => names.test(word))?.[1];

/** As in "Duration (min)" or "durationHours". */
export const unitOfHeading = (heading: string): number | undefined =>
  plain(heading.replaceAll(/(?<=[a-z])(?=[A-Z])/g, ' '))
    .split(/[^a-z]+/)
    .map(unitOf)
    .find(Boolean);

export const bareNumber = (text: string): number | undefined =>
  /^\d{1,6}(?:[.,]\d{1,2}|\.\d{4,})?$/.test(text) ? Number(text.replace(',', '.')) : undefined;

/** The time that passes: 1:30, 1h30, "1.5 hours", "1 hour 30 minutes", PT1H30M, or a number of `unit`. */
export function readDuration(written: string, unit: number | undefined): number | undefined {
  if (written.length > 100) return undefined;
  const bare = bareNumber(written);
  if (bare !== undefined) return unit && Math.round((bare * unit) / 1000) * 1000;
  const text = plain(written)
    .replace(/^(\d+)(?::|\s?h\s?)([0-5]\d)(?::([0-5]\d))?(?:\s?h)?$/, (_, h, m, s = '0') => `${h}h ${m}m ${s}s`)
    .replace(/^p(\d+d)?(?:t|$)/, '$1');
  let total = 0;
  const rest = text.replaceAll(/(\d+(?:[.,]\d+)?)\s*([a-z]+)[.,]?\s*(?:and\s)?/g, (_, count: string, word: string) => {
    total += Number(count.replace(',', '.')) * (unitOf(word) ?? Number.NaN);
    return '';
  });
  return rest === '' && text !== '' && !Number.isNaN(total) ? Math.round(total) : undefined;
}
