import { z } from 'zod';
import { id } from './text.js';

export const LAST_INSTANT = Date.UTC(3000, 0, 1);

/** Milliseconds since 1970. */
export const instant = z.int().min(0).max(LAST_INSTANT);
export type Instant = z.infer<typeof instant>;

/** What a hotel's clocks show, counted as if it were in UTC. */
export const wallTime = z
  .int()
  .min(-LAST_INSTANT)
  .max(2 * LAST_INSTANT);
export type WallTime = z.infer<typeof wallTime>;

/** Half-open: it holds its start but not its end. */
export const period = z.strictObject({ start: instant, end: instant });
export type Period = z.infer<typeof period>;

/** The time that a booking takes in its room's calendar. */
export const slot = period.extend({ bookingId: id });
export type Slot = z.infer<typeof slot>;
