import type { BookingNotice, BookingView, WindowChanges } from '@roomlog/contracts';
import { addDays, nowAt, type WallTime } from '../../time/wall-clock.js';

export interface Change {
  readonly step: BookingNotice;
  readonly before: BookingNotice | undefined;
}

/** All that changed at one instant, such as the dates of a series. */
export interface Moment {
  readonly instant: number;
  readonly at: string;
  readonly changes: Change[];
}

/** In order, those that made a difference to what is on show. */
export function momentsOf(all: readonly WindowChanges[], isShown: (step: BookingNotice) => boolean): Moment[] {
  const moments = new Map<number, Moment>();
  for (const { steps } of all) {
    for (const [index, step] of steps.entries()) {
      const before = steps[index - 1];
      if (!isShown(step) && !(before && isShown(before))) continue;
      const instant = Date.parse(step.at);
      const moment = moments.get(instant) ?? { instant, at: step.at, changes: [] };
      moment.changes.push({ step, before });
      moments.set(instant, moment);
    }
  }
  return [...moments.values()].toSorted((one, other) => one.instant - other.instant);
}

/** Gives the bookings as they stood at any instant, in start order. It asks the site nothing, so it keeps up with a drag. */
export function replayOf(all: readonly WindowChanges[]): (instant: number) => BookingView[] {
  const lives = all.map(({ steps }) =>
    steps.map((step) => ({
      since: Date.parse(step.at),
      start: Date.parse(step.start),
      booking: { ...step, id: step.bookingId },
    })),
  );
  return (instant) =>
    lives
      .flatMap((life) => life.findLast(({ since }) => since <= instant) ?? [])
      .toSorted((one, other) => one.start - other.start)
      .map(({ booking }) => booking);
}

/** A time without an offset is the hotel's. One that its clocks repeat means the first, and one that they skip the hour after. */
export function instantOf(time: string, timeZone: string): number {
  if (/(Z|[+-]\d\d:\d\d)$/.test(time)) return Date.parse(time);
  const asUtc = (wall: WallTime): number => Date.parse(`${wall}Z`);
  const [earlier = NaN, later = NaN] = [-1, 2].map((days) => {
    const probe = asUtc(`${addDays(time, days)}T00:00`);
    return asUtc(time) - (asUtc(nowAt(timeZone, probe)) - probe);
  });
  return [earlier, later].find((instant) => time.startsWith(nowAt(timeZone, instant))) ?? earlier;
}
