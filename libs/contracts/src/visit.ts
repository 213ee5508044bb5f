import { z } from 'zod';
import { instant, period } from './period.js';
import { id, line, name, optionalEmail } from './text.js';

/** In one request. */
export const MAX_VISITORS = 1000;

export const visitor = z.strictObject({
  name,
  company: line(200).or(z.literal('')).optional(),
  email: optionalEmail.optional(),
  phone: line(64).or(z.literal('')).optional(),
});
export type Visitor = z.infer<typeof visitor>;

export const visitStatus = z.enum(['expected', 'arrived', 'left', 'cancelled']);
export type VisitStatus = z.infer<typeof visitStatus>;

/** One person's visit. Each has a vault value of their own, so that they can be erased alone. */
export const visit = period.extend({
  id,
  hotelId: id,
  /** The meeting that they come for. Wherever that moves, its time counts in place of the visit's own. */
  bookingId: id.optional(),
  hostId: id.optional(),
  listedBy: id,
  listedAt: instant,
  status: visitStatus,
  version: z.int(),
  value: id,
  /** The last of each, as they can come and go. */
  arrivedAt: instant.optional(),
  leftAt: instant.optional(),
});
export type Visit = z.infer<typeof visit>;
