import { z } from 'zod';
import { id, line, name } from './text.js';

export const LAST_INSTANT = Date.UTC(3000, 0, 1);

/** Milliseconds since 1970. */
export const instant = z.int().min(0).max(LAST_INSTANT);
export type Instant = z.infer<typeof instant>;

/** Half-open: it holds its start but not its end. */
export const period = z.strictObject({ start: instant, end: instant });
export type Period = z.infer<typeof period>;

/** The time that a booking takes in its room's calendar. */
export const slot = period.extend({ bookingId: id });
export type Slot = z.infer<typeof slot>;

export const title = line(500);

/** Forms send a field that was left blank as an empty string. */
const optionalLine = (maxLength: number): z.ZodOptional<z.ZodType<string, string>> =>
  line(maxLength).or(z.literal('')).optional();

export const customer = z.strictObject({ name, phone: optionalLine(64), idNumber: optionalLine(64) });
export type Customer = z.infer<typeof customer>;

export const bookingStatus = z.enum(['confirmed', 'cancelled']);

/** A booking as the log knows one: its title and customer are in the vault. */
export const booking = period.extend({
  id,
  roomId: id,
  hotelId: id,
  status: bookingStatus,
  version: z.int(),
  private: z.boolean(),
  bookedBy: id,
  /** The vault values that hold each field. */
  values: z.strictObject({ title: id, customer: id }),
});
export type Booking = z.infer<typeof booking>;
