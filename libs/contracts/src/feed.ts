import { z } from 'zod';
import { instant } from './period.js';
import { id } from './text.js';

/** Of one user. One decision must be able to revoke them all. */
export const MAX_FEEDS = 500;

export const feedTerms = z.strictObject({
  kind: z.enum(['room', 'hotel', 'person']),
  /** The room, the hotel or the user whose bookings it holds. */
  subjectId: id,
  /** `public` is what a member with no part in a booking sees, and `own` what the feed's owner does. */
  sight: z.enum(['public', 'own']),
});
export type FeedTerms = z.infer<typeof feedTerms>;

/** A calendar behind a secret URL. The secret is derived from this, and is stored nowhere. */
export const feed = feedTerms.extend({
  id,
  ownerId: id,
  /** A person's feed has none. */
  hotelId: id.optional(),
  createdAt: instant,
  revoked: z.boolean(),
});
export type Feed = z.infer<typeof feed>;
