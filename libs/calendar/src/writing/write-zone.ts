import type { Period } from '@roomlog/contracts';
import type { Temporal } from 'temporal-polyfill';
import { compact, component, line, zoned } from './lines.js';

const WEEKDAYS = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];

/** A change of the clocks that comes on the same day of each of some years, such as the last Sunday of March. */
interface Observance {
  readonly onset: Temporal.PlainDateTime;
  readonly before: Temporal.ZonedDateTime;
  readonly after: Temporal.ZonedDateTime;
  readonly rule?: string;
  years: number;
}

function ruleOf({ month, day, dayOfWeek, daysInMonth }: Temporal.PlainDateTime): string {
  const week = day + 7 > daysInMonth ? -1 : Math.ceil(day / 7);
  return `FREQ=YEARLY;BYMONTH=${month};BYDAY=${week}${WEEKDAYS[dayOfWeek - 1]}`;
}

function observancesIn(from: Temporal.ZonedDateTime, lastYear: number): Observance[] {
  const all: Observance[] = [];
  const latest = new Map<string, Observance>();
  for (let before = from; ;) {
    const after = before.getTimeZoneTransition('next');
    if (!after || after.year > lastYear) return all;
    const onset = after.withTimeZone(before.offset).toPlainDateTime();
    const rule = ruleOf(onset);
    const key = [rule, onset.toPlainTime().toString(), before.offset, after.offset].join();
    const run = latest.get(key);
    if (run && run.onset.year + run.years === onset.year) run.years += 1;
    else {
      const fresh = { onset, before, after, rule, years: 1 };
      latest.set(key, fresh);
      all.push(fresh);
    }
    before = after;
  }
}

/** A VTIMEZONE that is right throughout the period. It has yearly rules, as Outlook reads no others. */
export function writeZone(zone: string, { start, end }: Period): string {
  const from = zoned(start, zone).subtract({ years: 1 }).with({ month: 1, day: 1 }).startOfDay();
  const lastYear = zoned(end, zone).year;
  const changes = observancesIn(from, lastYear);
  const isSettled = changes[0] && changes[0].after.epochMilliseconds <= start;
  const steady: Observance[] = isSettled
    ? []
    : [{ onset: from.toPlainDateTime(), before: from, after: from, years: 1 }];
  const observances = [...steady, ...changes].map(({ onset, before, after, rule, years }) =>
    component(after.offsetNanoseconds > before.offsetNanoseconds ? 'DAYLIGHT' : 'STANDARD', [
      line('dtstart', compact(onset.toString())),
      line('tzoffsetfrom', before.offset.replaceAll(':', '')),
      line('tzoffsetto', after.offset.replaceAll(':', '')),
      line('rrule', onset.year + years > lastYear ? rule : years > 1 ? `${rule};COUNT=${years}` : undefined),
    ]),
  );
  return component('VTIMEZONE', [line('tzid', zone), ...observances]);
}
