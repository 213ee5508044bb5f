import type { WallTime } from '@roomlog/contracts';
import { DAY, MINUTE } from '@roomlog/domain';
import { quoted } from '../text.js';
import { Flaw } from './flaw.js';
import type { Property } from './properties.js';

const TIME = /^([1-9]\d{3})-?(\d\d)-?(\d\d)(?:T([01]\d|2[0-4]):?([0-5]\d)(?::?([0-5]\d|60))?(Z)?|Z)?$/i;
const DURATION = /^\+?P(?=.*\d)(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/i;
const LONGEST = 1000 * 366 * DAY;

export interface WrittenTime {
  readonly wall: WallTime;
  readonly kind: 'date' | 'local' | 'utc';
}

/** Days follow the clocks when they change, and the rest does not (RFC 5545, 3.3.6). */
export interface Length {
  readonly days: number;
  readonly exact: number;
}

type Named = Pick<Property, 'name' | 'value'>;

export function readTime({ name, value }: Named): WrittenTime {
  const [, year, month, day, hour, minute = '0', second = '0', utc]: (string | undefined)[] = TIME.exec(value) ?? [];
  const midnight = Date.UTC(Number(year), Number(month) - 1, Number(day));
  // Date rolls 30 February over into March.
  if (new Date(midnight).getUTCMonth() !== Number(month) - 1) {
    throw new Flaw('unreadable', `${name} is ${quoted(value)}, and not a time such as 20310506T090000.`);
  }
  if (hour === undefined) return { wall: midnight, kind: 'date' };
  const wall = midnight + (Number(hour) * 60 + Number(minute)) * MINUTE + Number(second) * 1000;
  return { wall, kind: utc ? 'utc' : 'local' };
}

export function readDuration({ name, value }: Named): Length {
  const [whole, weeks = '0', days = '0', hours = '0', minutes = '0', seconds = '0']: (string | undefined)[] =
    DURATION.exec(value) ?? [];
  const exact = (Number(hours) * 60 + Number(minutes)) * MINUTE + Number(seconds) * 1000;
  const length = { days: Number(weeks) * 7 + Number(days), exact };
  if (whole && spanOf(length) <= LONGEST) return length;
  throw new Flaw('unreadable', `${name} is ${quoted(value)}, and not a length of time such as PT1H30M.`);
}

/** Out by an hour if the clocks change meanwhile. */
export function spanOf({ days, exact }: Length): number {
  return days * DAY + exact;
}
