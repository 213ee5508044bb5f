import type { Instant, WallTime } from '@roomlog/contracts';
import { instantNear, wallTimeOf } from '@roomlog/domain';

/** A time zone, whether the database or the file defines it. */
export interface Clock {
  /** Its IANA name, if it has one. */
  readonly zone?: string;
  /** As RFC 5545 (3.3.5) has it: a repeated time is the first, and a skipped one is read by the clocks of before. */
  instantAt(wall: WallTime): Instant;
  wallAt(instant: Instant): WallTime;
}

export const UTC: Clock = { zone: 'UTC', instantAt: (wall) => wall, wallAt: (instant) => instant };

export function clockOf(zone: string): Clock {
  return { zone, instantAt: (wall) => instantNear(wall, zone), wallAt: (instant) => wallTimeOf(instant, zone) };
}
