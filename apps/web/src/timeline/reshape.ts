import { addMinutes, minutesBetween } from '../time/wall-clock.js';
import { earlier, isBefore, later, overlap, snap, STEP, type Period } from './period.js';

/** What is held of a booking. */
export type Grip = 'whole' | 'start' | 'end';

const USUAL_LENGTH = 60;

/** Moves a period or one of its edges onto the grid, and no further back than `earliest`. */
export function reshape({ start, end }: Period, grip: Grip, minutes: number, earliest: string): Period {
  if (minutes === 0) return { start, end };
  const moved = later(snap(addMinutes(grip === 'end' ? end : start, minutes)), earliest);
  if (grip === 'start') return { start: earlier(moved, addMinutes(end, -STEP)), end };
  if (grip === 'end') return { start, end: later(moved, addMinutes(start, STEP)) };
  return { start: moved, end: addMinutes(moved, Math.max(minutesBetween(start, end), STEP)) };
}

/** What a drag over free time covers, in either direction. */
export function sweep(from: string, to: string, earliest: string): Period {
  const anchor = snap(from, Math.floor);
  return { start: later(earlier(anchor, snap(to)), earliest), end: later(addMinutes(anchor, STEP), snap(to)) };
}

/** The first free time from a moment on: an hour, or as much as there is before what is next taken. */
export function freeFrom(time: string, taken: readonly Period[]): Period {
  const start = snap(time, Math.floor);
  const hour = { start, end: addMinutes(start, USUAL_LENGTH) };
  const [next] = taken
    .filter((period) => overlap(period, hour))
    .toSorted((one, other) => minutesBetween(other.start, one.start));
  if (!next) return hour;
  if (isBefore(start, next.start)) return { start, end: addMinutes(next.start, 0) };
  return freeFrom(snap(next.end, Math.ceil), taken);
}
