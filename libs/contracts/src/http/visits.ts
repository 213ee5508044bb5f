import { z } from 'zod';
import { id } from '../text.js';
import { MAX_VISITORS, visitor, visitStatus } from '../visit.js';
import { person } from './booking-views.js';
import { pageQuery, time, type List, type Page } from './fields.js';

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
  pass: z.string().meta({ description: "What their QR code holds: `roomlog`, the visit's id and a signature." }),
});
export type VisitView = z.infer<typeof visitView>;

const hostId = id.optional().meta({ description: 'Who is told when they arrive. Only staff can name another.' });
const visitors = z.array(visitor).min(1).max(MAX_VISITORS);

export const newVisits = z.strictObject({
  bookingId: id.optional().meta({ description: 'Their meeting, which they then follow. Or give the next three.' }),
  hotelId: id.optional(),
  start: time.optional(),
  end: time.optional(),
  hostId,
  visitors,
});
export type NewVisits = z.infer<typeof newVisits>;

export const walkIn = z.strictObject({ hotelId: id, hostId, visitor });
export type WalkIn = z.infer<typeof walkIn>;

/** `visitor` is replaced whole. */
export const visitChanges = z.strictObject({ visitor, hostId, start: time, end: time }).partial();
export type VisitChanges = z.infer<typeof visitChanges>;

export const visitsQuery = pageQuery.extend({
  hotelId: id.optional(),
  date: z.iso.date().optional().meta({ description: 'With `hotelId`. Today, by default.' }),
  bookingId: id.optional(),
});
export type VisitsQuery = z.infer<typeof visitsQuery>;

export const pastedList = z.strictObject({ text: z.string().max(200_000) });
export type PastedList = z.infer<typeof pastedList>;

export const visitorList = z.object({
  visitors: z.array(visitor),
  problems: z.array(z.object({ text: z.string(), detail: z.string() })).meta({ description: 'The lines left out.' }),
});
export type VisitorList = z.infer<typeof visitorList>;

export interface VisitRoutes {
  'POST /visits': { body: NewVisits; answer: Page<VisitView> };
  'POST /visits/preview': { body: PastedList; answer: VisitorList };
  'POST /visits/walk-in': { body: WalkIn; answer: VisitView };
  'GET /visits': List<VisitsQuery, VisitView>;
  'GET /visits/{id}': { answer: VisitView };
  'PATCH /visits/{id}': { body: VisitChanges; answer: VisitView };
  'DELETE /visits/{id}': { answer: VisitView };
  'POST /visits/{id}/sign-in': { answer: VisitView };
  'POST /visits/{id}/sign-out': { answer: VisitView };
}
