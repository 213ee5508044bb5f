import { z } from 'zod';
import { id } from '../text.js';
import { person } from './booking-views.js';
import { pageQuery, time, type List } from './fields.js';

export const desksQuery = pageQuery.extend({ hotelId: id, date: z.iso.date() });
export type DesksQuery = z.infer<typeof desksQuery>;

const sitter = person.optional().meta({ description: 'For themselves and for staff, and for all if they allow it.' });

const halfDay = z.object({
  start: time.meta({ description: 'Book it with these. Once it has begun, it is when the last person left.' }),
  end: time,
  state: z.enum(['free', 'taken', 'closed', 'over']),
  bookingId: id.optional().meta({ description: 'For those who may cancel it.' }),
  person: sitter,
});
export type HalfDay = z.infer<typeof halfDay>;

export const deskView = z.object({
  id,
  name: z.string(),
  amenities: z.array(z.string()),
  floorId: id.optional(),
  assigned: z.object({ person: sitter }).optional(),
  morning: halfDay.optional(),
  afternoon: halfDay.optional(),
});
export type DeskView = z.infer<typeof deskView>;

export const deskSharing = z.strictObject({ shares: z.boolean() });
export type DeskSharing = z.infer<typeof deskSharing>;

export interface DeskRoutes {
  'GET /desks': List<DesksQuery, DeskView>;
  'GET /sessions/current/desk': { answer: DeskSharing };
  'PUT /sessions/current/desk': { body: DeskSharing; answer: DeskSharing };
}
