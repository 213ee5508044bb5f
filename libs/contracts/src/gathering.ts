import { z } from 'zod';
import { id } from './text.js';

export const MAX_PARTS = 1500;

/**
 * What the hotel calls an event: bookings of several rooms that stand or fall together. In the code that word is taken.
 * Its parts have its id, a dash, and a number from 1.
 */
export const gathering = z.strictObject({
  id,
  /** Of its first part as it was booked. Its changes go to that room's partition. */
  roomId: id,
  /** Rises with each write to all of its parts. */
  version: z.int(),
  parts: z.int(),
  /** The vault value that holds its name. */
  titleValue: id,
});
export type Gathering = z.infer<typeof gathering>;
