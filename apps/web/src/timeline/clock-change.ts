import { addMinutes, nowAt } from '../time/wall-clock.js';
import { isBefore, type Period } from './period.js';
import { DAY, type Range } from './range.js';

const MINUTE = 60_000;

/** The wall-clock times that a change of the clocks skips or repeats. */
export interface ClockChange extends Period {
  readonly kind: 'skipped' | 'repeated';
  readonly instant: number;
}

export function clockChangeIn({ from, to }: Range, timeZone: string): ClockChange | undefined {
  const offsetAt = (minute: number): number => Date.parse(`${nowAt(timeZone, minute * MINUTE)}Z`) / MINUTE - minute;
  let before = Date.parse(from) / MINUTE - DAY;
  let after = Date.parse(to) / MINUTE + DAY;
  const offset = offsetAt(before);
  const jump = offsetAt(after) - offset;
  if (!jump) return undefined;
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (offsetAt(middle) === offset) before = middle;
    else after = middle;
  }
  const instant = after * MINUTE;
  const landing = nowAt(timeZone, instant);
  const change: ClockChange =
    jump > 0
      ? { kind: 'skipped', start: addMinutes(landing, -jump), end: landing, instant }
      : { kind: 'repeated', start: landing, end: addMinutes(landing, -jump), instant };
  return isBefore(change.start, to) && isBefore(from, change.end) ? change : undefined;
}

/** Two bookings may share the repeated hour, so one that ends or starts in it takes half of the lane's height. */
export function passOf({ start, end }: Period, change: ClockChange | undefined): 'first' | 'second' | undefined {
  if (change?.kind !== 'repeated') return undefined;
  if (Date.parse(end) <= change.instant && isBefore(change.start, end)) return 'first';
  if (Date.parse(start) >= change.instant && isBefore(start, change.end)) return 'second';
  return undefined;
}

/** A booking across the moment when the clocks go back can end, by the wall clock, before it starts. */
export function extentOf(booking: Period, change: ClockChange | undefined): Period {
  if (change?.kind !== 'repeated') return booking;
  const [start, end] = [Date.parse(booking.start), Date.parse(booking.end)];
  if (start >= change.instant || end < change.instant || !isBefore(booking.end, change.end)) return booking;
  return { start: booking.start, end: change.end };
}
