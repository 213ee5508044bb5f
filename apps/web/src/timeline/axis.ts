import type { CSSProperties } from 'react';
import { addDays, addMinutes, minutesBetween, type Day, type WallTime } from '../time/wall-clock.js';
import type { Period } from './period.js';
import { DAY } from './range.js';

/** The working hours, in minutes of the day. */
export const OPENING = 8 * 60;
export const CLOSING = 19 * 60;

/** How wide a minute of the night is beside a working one, so that a week fits on a screen. */
const FOLDED_NIGHT = 0.16;

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Lays wall-clock time along a lane, from 0 at its left to 1 at its right. */
export class Axis {
  readonly to: Day;
  readonly #night: number;
  readonly #dayWidth: number;

  constructor(
    readonly from: Day,
    readonly days: number,
  ) {
    this.to = addDays(from, days);
    this.#night = days > 1 ? FOLDED_NIGHT : 1;
    this.#dayWidth = this.#widthUpTo(DAY);
  }

  shows({ start, end }: Period): boolean {
    return start < this.to && minutesBetween(this.from, end) > 0;
  }

  placeOf(time: string): number {
    const minutes = clamp(minutesBetween(this.from, time), 0, this.days * DAY);
    return (Math.floor(minutes / DAY) + this.#widthUpTo(minutes % DAY) / this.#dayWidth) / this.days;
  }

  timeAt(place: number): WallTime {
    const days = clamp(place, 0, 1) * this.days;
    const width = (days % 1) * this.#dayWidth;
    const working = clamp(width - OPENING * this.#night, 0, CLOSING - OPENING);
    return addMinutes(this.from, Math.floor(days) * DAY + Math.round(working + (width - working) / this.#night));
  }

  /** The part of a period that the lane shows. */
  styleOf({ start, end }: Period): CSSProperties {
    const left = this.placeOf(start);
    return { left: `${left * 100}%`, width: `${Math.max(this.placeOf(end) - left, 0) * 100}%` };
  }

  #widthUpTo(minute: number): number {
    const working = clamp(minute - OPENING, 0, CLOSING - OPENING);
    return working + (minute - working) * this.#night;
  }
}
