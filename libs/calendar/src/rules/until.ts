import { DAY, wallTimeOf } from '@roomlog/domain';

const UNTIL = /^(19[7-9]\d|2\d{3})-?(\d\d)-?(\d\d)(?:[T ](\d\d):?(\d\d)(?::?(\d\d)(?:\.\d+)?)?(Z)?)?$/;

function compact(time: number): string {
  return new Date(time).toISOString().slice(0, 19).replaceAll(/[-:]/g, '');
}

function asWritten(until: string): number {
  const [, year, month, day, hour = 0, minute = 0, second = 0] = UNTIL.exec(until) ?? [];
  return Date.UTC(Number(year), Number(month) - 1, Number(day), Number(hour), Number(minute), Number(second));
}

/** RFC 5545's form of a date or time, or undefined if it is none or lies outside the years 1970 to 2999. */
export function canonicalUntil(text: string): string | undefined {
  const parts: (string | undefined)[] = UNTIL.exec(text) ?? [];
  const [whole, year, month, day, hour, minute, second = '00', utc = ''] = parts;
  if (!whole) return undefined;
  const until = `${year}${month}${day}${hour ? `T${hour}${minute}${second}` : ''}`;
  // Date rolls 30 February over into March.
  return compact(asWritten(text)).startsWith(until) ? until + utc : undefined;
}

/** The last wall-clock time that an UNTIL admits. */
export function lastAdmitted(until: string, zone: string): number {
  const time = asWritten(until);
  if (until.endsWith('Z')) return wallTimeOf(time, zone);
  return until.includes('T') ? time : time + DAY - 1;
}

/** One in UTC becomes local, as the clocks may change between the old day and the new. That takes the zone. */
export function shiftUntil(until: string, days: number, zone?: string): string | undefined {
  const inUtc = until.endsWith('Z');
  if (inUtc && !zone) return undefined;
  const time = inUtc && zone ? lastAdmitted(until, zone) : asWritten(until);
  return canonicalUntil(compact(time + days * DAY).slice(0, until.length));
}
