import { t } from 'i18next';
import { isDay, type Day } from '../../time/wall-clock.js';
import { AmbiguousDate, Fault } from './fault.js';

export type DateOrder = 'day-first' | 'month-first';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const IN_WORDS = [
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]{3,})\.?,?[ -](?<year>\d{4}|\d\d)$/i,
  /^(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/i,
];

const inFigures = (text: string): string[] => YEAR_LAST.exec(text.replace(WEEKDAY, '')) ?? [];

/** A sheet shows its order with a date such as 25/12/2031, unless another contradicts it. */
export function orderShownBy(dates: readonly string[]): DateOrder | undefined {
  const figures = dates.map(inFigures);
  const [dayFirst, monthFirst] = [1, 3].map((place) => figures.some((date) => Number(date[place]) > 12));
  if (dayFirst === monthFirst) return undefined;
  return dayFirst ? 'day-first' : 'month-first';
}

type Figures = (string | number | undefined)[];

/** The year, the month and the day. */
function figuresOf(text: string, order: DateOrder | undefined): Figures {
  const date = text.replace(WEEKDAY, '');
  const words = IN_WORDS.map((pattern) => pattern.exec(date)?.groups).find(Boolean);
  if (words) {
    const month = MONTHS.findIndex((name) => name.startsWith(words.month?.toLowerCase() ?? ''));
    return [words.year, month + 1, words.day];
  }
  const [, first, separator, second, year] = inFigures(text);
  if (!year) return YEAR_FIRST.exec(date)?.slice(1) ?? [];
  // Those who write dates with full stops put the day first.
  if (!order && separator !== '.' && Number(first) !== Number(second))
    throw new AmbiguousDate(t('In "{{text}}", either the day or the month could come first.', { text }));
  return order === 'month-first' ? [year, first, second] : [year, second, first];
}

export function readDay(text: string, order: DateOrder | undefined): Day {
  const [year = '', ...rest] = figuresOf(text, order);
  const day = [String(year).padStart(4, '20'), ...rest.map((figure) => String(figure).padStart(2, '0'))].join('-');
  if (isDay(day)) return day;
  throw new Fault(t('"{{text}}" is not a date. Write it as 2031-05-26.', { text }));
}
