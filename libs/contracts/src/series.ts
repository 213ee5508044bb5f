import { z } from 'zod';
import { wallTime } from './period.js';
import { id } from './text.js';

export const MAX_OCCURRENCES = 1000;
export const MAX_RULE_LENGTH = 500;

/** Only what a rule can be made of, as it is kept for ever. */
export const storedRule = z.string().regex(/^[A-Z\d=;,+-]{1,2000}$/, 'must be an RFC 5545 rule in upper case');

/** The pattern behind some bookings. Its occurrences have its id, a dash, and a number from 1. */
export const series = z.strictObject({
  id,
  roomId: id,
  hotelId: id,
  /** Rises with each write to several occurrences at once. */
  version: z.int(),
  rrule: storedRule,
  /** Where the pattern puts each occurrence, by its number, wherever it has gone since. Null once a new rule has dropped it. */
  planned: z.array(wallTime.nullable()),
  /** The starts that were left out, and stay so under a new rule. */
  skipped: z.array(wallTime),
  /** For a rule without an end: nothing is booked from here on. */
  horizon: wallTime.optional(),
});
export type Series = z.infer<typeof series>;

/** Which occurrences a write is for, beside the one that it names. */
export const scope = z.enum(['this', 'following', 'all']);
export type Scope = z.infer<typeof scope>;
