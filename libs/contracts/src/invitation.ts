import { z } from 'zod';
import { instant, period } from './period.js';
import { MAX_OCCURRENCES } from './series.js';
import { id } from './text.js';

export const MAX_INVITED_ROOMS = 50;

/** What one VEVENT of an invitation says. It holds no text, as it is kept for ever. */
export const statement = z.strictObject({
  sequence: z.int().min(0),
  stamp: instant,
  /** It is about one date of a series, named by where the rule had put it. Otherwise it is about the whole meeting. */
  date: instant.optional(),
  /** And about all later dates. */
  onward: z.literal(true).optional(),
  /** It gives up `rooms`, or any room if it names none. Otherwise it asks for them, and for no other. */
  cancels: z.literal(true).optional(),
  rooms: z.array(id).max(MAX_INVITED_ROOMS),
  private: z.literal(true).optional(),
  /** Those of a series each have their `date`. */
  sittings: z.array(period.extend({ date: instant.optional() })).max(MAX_OCCURRENCES),
  /** The zone whose clocks a series follows. */
  zone: z.string().max(64).optional(),
  /** Its rule has no end, so it asks for nothing beyond a room's horizon. */
  endless: z.literal(true).optional(),
});
export type Statement = z.infer<typeof statement>;

/** One mail about a meeting. What the meeting needs follows from all of them, in whatever order they came. */
export const notedInvitation = z.strictObject({
  /** A keyed hash of its text. */
  digest: id,
  statements: z.array(statement).max(MAX_OCCURRENCES),
});
export type NotedInvitation = z.infer<typeof notedInvitation>;
