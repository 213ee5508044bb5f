import { z } from 'zod';
import { slot } from '../booking.js';
import { id } from '../text.js';

const subject = z.enum(['hotel', 'room-type', 'room', 'user', 'booking', 'photo']);
export type Subject = z.infer<typeof subject>;

export const refusal = z.discriminatedUnion('reason', [
  /** Only a hash, because the bytes could be personal. */
  z.strictObject({ reason: z.literal('unreadable'), sha256: z.string(), problem: z.string() }),
  z.strictObject({ reason: z.literal('oversized'), sha256: z.string(), bytes: z.int() }),
  z.strictObject({ reason: z.literal('misrouted'), belongsIn: z.int() }),
  z.strictObject({ reason: z.literal('late') }),
  z.strictObject({ reason: z.literal('decision-too-large') }),

  z.strictObject({ reason: z.literal('not-found'), subject, id }),
  z.strictObject({ reason: z.literal('already-exists'), subject, id }),
  z.strictObject({ reason: z.literal('retired'), subject, id }),
  z.strictObject({ reason: z.literal('change-in-progress'), subject, id }),
  z.strictObject({ reason: z.literal('has-rooms'), subject, id }),
  /** `bookings` holds the earliest of the `count`. */
  z.strictObject({ reason: z.literal('has-future-bookings'), count: z.int(), bookings: z.array(slot) }),
  z.strictObject({ reason: z.literal('too-many-photos') }),
  z.strictObject({ reason: z.literal('already-set-up') }),
  z.strictObject({ reason: z.literal('username-taken') }),
  z.strictObject({ reason: z.literal('last-admin') }),
  z.strictObject({ reason: z.literal('session-ended') }),

  z.strictObject({ reason: z.literal('room-taken'), winner: slot }),
  z.strictObject({ reason: z.literal('empty-period') }),
  z.strictObject({ reason: z.literal('too-long') }),
  z.strictObject({ reason: z.literal('in-the-past') }),
  z.strictObject({ reason: z.literal('booking-cancelled') }),
  z.strictObject({ reason: z.literal('stale-version'), version: z.int() }),
]);
export type Refusal = z.infer<typeof refusal>;
