import { z } from 'zod';
import { id } from '../text.js';
import { visitor, visitStatus } from '../visit.js';
import { person } from './booking-views.js';

export const visitView = z.object({
  id,
  hotelId: id,
  visitor: visitor.nullable().meta({ description: 'Null once they have been erased.' }),
  host: person.optional(),
  listedBy: person,
  bookingId: id.optional(),
  roomId: id.optional(),
  start: z.string(),
  end: z.string(),
  status: visitStatus.meta({ description: 'One who is expected counts as cancelled while their meeting is.' }),
  version: z.int(),
  arrivedAt: z.string().optional(),
  leftAt: z.string().optional(),
});
export type VisitView = z.infer<typeof visitView>;

export interface VisitRoutes {}
