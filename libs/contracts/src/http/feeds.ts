import { z } from 'zod';
import { feedTerms } from '../feed.js';
import { id } from '../text.js';
import { person } from './booking-views.js';
import { pageQuery, time } from './fields.js';

export const newFeed = feedTerms.extend({
  subjectId: id.meta({ description: 'The id of the room, the hotel or the user, or `me`.' }),
  sight: feedTerms.shape.sight.optional().meta({ description: "`public`, or `own` for one's own bookings." }),
});
export type NewFeed = z.infer<typeof newFeed>;

export const feedView = z.object({
  id,
  ...feedTerms.shape,
  /** Of the room, the hotel or the person, today. */
  name: z.string(),
  hotelId: id.optional(),
  owner: person,
  createdAt: time,
  revoked: z.boolean(),
  /** Only for its owner. Its path works at every site. */
  url: z.string().optional(),
});
feedView.register(z.globalRegistry, { id: 'Feed' });
export type FeedView = z.infer<typeof feedView>;

export const feedsQuery = pageQuery.extend({
  owner: z.enum(['me', 'others']).default('me').meta({ description: '`others` are those that an admin may revoke.' }),
});
export type FeedsQuery = z.infer<typeof feedsQuery>;
