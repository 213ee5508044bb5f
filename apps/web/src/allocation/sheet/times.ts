import { t } from 'i18next';
import type { WallPeriod } from '../../time/PeriodFields.js';
import { addMinutes, type Day } from '../../time/wall-clock.js';
import { readDay, type DateOrder } from './dates.js';
import { Fault } from './fault.js';

/** The cells that say when a session is. Those that a sheet lacks are empty. */
export type When = Record<'date' | 'start' | 'endDate' | 'end', string>;

const TIME =
  /^(?:(?<date>.+?)(?:T|,? (?:at )?))??(?<hour>\d\d?)(?:[:.h](?<minute>[0-5]\d)(?::[0-5]\d(?:\.\d+)?)?)? ?(?:(?<half>[ap])\.? ?m\.?)? ?(?<offset>Z|UTC|[+-]\d\d:?\d\d)?$/i;

/** Without the time that a spreadsheet may have added to it. */
const withoutMidnight = (date: string): string => date.replace(/[T ]0?0:00(:00)?$/, '');

/** Every date that these cells hold. */
export function datesIn({ date, start, endDate, end }: When): string[] {
  return [date, endDate].map(withoutMidnight).concat([start, end].map((cell) => TIME.exec(cell)?.groups?.date ?? ''));
}

interface Time {
  text: string;
  date?: string;
  /** From midnight. */
  minutes: number;
  offset: string;
  twelveHour: boolean;
}

function readTime(text: string): Time {
  const { date, hour, minute, half, offset = '' } = TIME.exec(text)?.groups ?? {};
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  const minutes = hours * 60 + Number(minute ?? 0);
  // "09:00-10:00" is two times, not one with an offset.
  if (half ? Number(hour) > 12 : !minute || minutes > 24 * 60 || (offset && !date))
    throw new Fault(t('"{{text}}" is not a time. Write it as 14:30 or 2:30 pm.', { text }));
  const iso = offset.replace(/^(z|utc)$/i, 'Z').replace(/(\d\d):?(\d\d)/, '$1:$2');
  return { text, date, minutes, offset: iso, twelveHour: half !== undefined };
}

/** "1:00" to "2:00 pm" hardly begins at night, and "09:00" is never in the evening. */
function requireHalf(time: Time, other: Time): void {
  if (other.twelveHour && !time.twelveHour && time.minutes < 13 * 60 && !/(^|[T ])0\d[:.h]\d\d/.test(time.text))
    throw new Fault(t('"{{text}}" needs am or pm, as the other time has it.', { text: time.text }));
}

/** With an offset, where the sheet gives one. Nothing, for a session without a fixed time. */
export function readPeriod(when: When, order: DateOrder | undefined): WallPeriod | undefined {
  if (!when.start && !when.end) {
    if (when.date) throw new Fault(t('It has a date but no times. Give it a start and an end, or remove the date.'));
    return undefined;
  }
  const [from, to] = [when.start, when.end].map((text) => (text ? readTime(text) : undefined));
  if (!from) throw new Fault(t('It has an end but no start.'));
  if (!to) throw new Fault(t('It has a start but no end.'));
  requireHalf(from, to);
  requireHalf(to, from);

  const dayOf = (time: Time, column: string): Day | undefined => {
    const date = time.date ?? withoutMidnight(column);
    return date ? readDay(date, order) : undefined;
  };
  const firstDay = dayOf(from, when.date);
  if (!firstDay)
    throw new Fault(t('"{{text}}" has no date. Put one before it, or in a date column.', { text: from.text }));
  const lastDay = dayOf(to, when.endDate);
  const untilMidnight = !lastDay && to.minutes === 0;
  const start = addMinutes(firstDay, from.minutes) + from.offset;
  const end = addMinutes(lastDay ?? firstDay, untilMidnight ? 24 * 60 : to.minutes) + (to.offset || from.offset);
  const instantOf = (time: string): number => Date.parse(from.offset ? time : `${time.slice(0, 16)}Z`);
  if (instantOf(end) > instantOf(start)) return { start, end };
  throw new Fault(t('The end, "{{end}}", is not after the start, "{{start}}".', { start: from.text, end: to.text }));
}
