import type { Instant, WallTime } from '@roomlog/contracts';
import { LRUCache } from 'lru-cache';
import { Temporal } from 'temporal-polyfill';

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

const steadyOffsets = new Map<string, LRUCache<number, number>>();

function exactOffset(instant: Instant, zone: string): number {
  const { offsetNanoseconds } = Temporal.Instant.fromEpochMilliseconds(instant).toZonedDateTimeISO(zone);
  return Math.round(offsetNanoseconds / 60e9) * MINUTE;
}

/** A zone conversion costs as much as deciding a booking, so days on which the clocks do not change are cached. */
export function offsetAt(instant: Instant, zone: string): number {
  let days = steadyOffsets.get(zone);
  if (!days) steadyOffsets.set(zone, (days = new LRUCache({ max: 4000 })));
  const day = Math.floor(instant / DAY);
  const known = days.get(day);
  if (known !== undefined) return known;
  const offset = exactOffset(day * DAY, zone);
  if (offset !== exactOffset((day + 1) * DAY, zone)) return exactOffset(instant, zone);
  days.set(day, offset);
  return offset;
}

export function wallTimeOf(instant: Instant, zone: string): WallTime {
  return instant + offsetAt(instant, zone);
}

/** None for a time that the clocks skip, and two, in order, for one that they repeat. */
export function instantsAt(wall: WallTime, zone: string): Instant[] {
  const before = offsetAt(wall - DAY, zone);
  const after = offsetAt(wall + DAY, zone);
  if (before === after) return [wall - before];
  return [wall - before, wall - after].filter((instant) => wallTimeOf(instant, zone) === wall);
}

/** For a boundary, which must fall somewhere: a skipped time is read by the clocks of before. */
export function instantNear(wall: WallTime, zone: string): Instant {
  return instantsAt(wall, zone)[0] ?? wall - offsetAt(wall - DAY, zone);
}

export function midnightBefore(wall: WallTime): WallTime {
  return Math.floor(wall / DAY) * DAY;
}
