import { LAST_INSTANT, type Instant, type Period } from '@roomlog/contracts';
import { DAY, instantNear, instantsAt, MINUTE, offsetAt } from '@roomlog/domain';
import { LRUCache } from 'lru-cache';
import { Temporal } from 'temporal-polyfill';
import { invalid, Problem } from '../http/problem.js';

// In a query string an unescaped "+" arrives as a space.
const ISO_TIME =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ]([01]\d|2[0-4]):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)?(?:(Z)|([ +-])([01]\d)(?::?([0-5]\d))?)?)?$/i;

const PADDED = Array.from({ length: 60 }, (_, number) => String(number).padStart(2, '0'));
const CLOCKS = PADDED.slice(0, 24).flatMap((hour) => PADDED.map((minute) => `${hour}:${minute}`));

/** Of the days that were last asked for. `toISOString` would take as long as the rest of a booking's answer. */
const dates = new LRUCache<number, string>({
  max: 4000,
  memoMethod: (day) => new Date(day * DAY).toISOString().slice(0, 11),
});

function formatOffset(offset: number): string {
  return `${offset < 0 ? '-' : '+'}${CLOCKS[Math.abs(offset) / MINUTE]}`;
}

export function formatTime(instant: Instant, zone: string): string {
  const offset = offsetAt(instant, zone);
  const wall = instant + offset;
  if (instant % MINUTE !== 0)
    return new Date(wall).toISOString().slice(0, instant % 1000 === 0 ? 19 : 23) + formatOffset(offset);
  const day = Math.floor(wall / DAY);
  return `${dates.memo(day)}${CLOCKS[(wall - day * DAY) / MINUTE]}:00${formatOffset(offset)}`;
}

export function formatPeriod({ start, end }: Period, zone: string): { start: string; end: string } {
  return { start: formatTime(start, zone), end: formatTime(end, zone) };
}

/** Reads ISO 8601. Without an offset it is the hotel's wall-clock time, and a bare date is the start of that day. */
export function parseBound(text: string, zone: string, field: string): Instant {
  const parts: ArrayLike<string | undefined> = ISO_TIME.exec(text) ?? [];
  const { 1: year, 2: month, 3: day, 4: hour, 5: minute = 0, 6: second = 0, 7: fraction } = parts;
  const { 8: utc, 9: sign, 10: hours, 11: minutes = 0 } = parts;
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  const clock =
    (Number(hour ?? 0) * 60 + Number(minute)) * MINUTE +
    Math.round(Number(fraction ? `${second}.${fraction}` : second) * 1000);
  if (date.getUTCMonth() !== Number(month) - 1 || date.getUTCFullYear() !== Number(year) || clock > DAY) {
    throw invalid({
      field,
      message: `"${text}" is not a time: write it as 2031-05-06T09:00, with or without an offset`,
    });
  }
  const wallClock = date.getTime() + clock;
  if (utc) return wallClock;
  if (sign) return wallClock - (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
  if (hour === undefined) return Temporal.PlainDate.from(text).toZonedDateTime(zone).epochMilliseconds;
  return resolve(wallClock, zone, `${field}: ${text}`);
}

/** The same, for a time that the log must hold. */
export function parseTime(text: string, zone: string, field: string): Instant {
  const instant = parseBound(text, zone, field);
  if (instant >= 0 && instant <= LAST_INSTANT) return instant;
  throw invalid({ field, message: 'must lie between the years 1970 and 2999' });
}

function resolve(wallClock: number, zone: string, what: string): Instant {
  const [instant, other] = instantsAt(wallClock, zone);
  if (instant === undefined) {
    throw new Problem(422, 'time-does-not-exist', `${what} does not exist in ${zone}, as the clocks skip it.`);
  }
  if (other !== undefined) {
    const choice = `${formatOffset(wallClock - instant)} or ${formatOffset(wallClock - other)}`;
    throw new Problem(422, 'time-is-ambiguous', `${what} happens twice in ${zone}. Add its offset: ${choice}.`);
  }
  return instant;
}

export function parsePeriod(period: { start: string; end: string }, zone: string): Period {
  return { start: parseTime(period.start, zone, 'start'), end: parseTime(period.end, zone, 'end') };
}

/** A hotel's day, which is today unless a date is given. */
export function dayAt(zone: string, date = formatTime(Date.now(), zone).slice(0, 10)): Period {
  const midnight = parseTime(date, 'UTC', 'date');
  return { start: instantNear(midnight, zone), end: instantNear(midnight + DAY, zone) };
}

export function parseOptionalTime(text: string | undefined, zone: string, field: string): Instant | undefined {
  return text === undefined ? undefined : parseTime(text, zone, field);
}
