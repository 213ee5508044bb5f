import { z } from 'zod';
import { note } from '../booking.js';
import { faultStatus } from '../fault.js';
import { id, name } from '../text.js';
import { person } from './booking-views.js';
import { pageQuery, time, type List } from './fields.js';

const forSome = 'This and the next two are for staff, its reporter and its assignee.';

export const faultView = z.object({
  id,
  roomId: id,
  hotelId: id,
  item: z.string().optional(),
  severe: z.boolean(),
  status: faultStatus,
  version: z.int(),
  description: z.string().nullable().meta({ description: 'Null once it has been erased.' }),
  remedy: z.string().optional(),
  reportedAt: time,
  fixedAt: time.optional(),
  closedUntil: time.optional().meta({ description: 'The room is closed because of it.' }),
  reportedBy: person.optional().meta({ description: forSome }),
  assignedTo: person.optional(),
  photo: id.optional().meta({ description: 'It changes with the photo.' }),
});
export type FaultView = z.infer<typeof faultView>;

export const newFault = z.strictObject({
  roomId: id,
  item: name
    .optional()
    .meta({ description: "One of the room's amenities, or some of the hotel's equipment, by name." }),
  description: note.min(1, 'must not be empty'),
  severe: z.boolean().optional().meta({ description: 'The room cannot be used. Its managers are told.' }),
});
export type NewFault = z.infer<typeof newFault>;

export const faultsQuery = pageQuery.extend({
  hotelId: id.optional(),
  roomId: id.optional(),
  status: z.enum([...faultStatus.options, 'unfixed', 'all']).default('unfixed'),
});
export type FaultsQuery = z.infer<typeof faultsQuery>;

export const faultRating = z.strictObject({ severe: z.boolean() });
export type FaultRating = z.infer<typeof faultRating>;

export const faultAssignment = z.strictObject({ to: id.nullable() });
export type FaultAssignment = z.infer<typeof faultAssignment>;

export const faultRemedy = z.strictObject({ remedy: note.optional() });
export type FaultRemedy = z.infer<typeof faultRemedy>;

export const faultClosure = z.strictObject({ until: time });
export type FaultClosure = z.infer<typeof faultClosure>;

export interface FaultRoutes {
  'POST /faults': { body: NewFault; answer: FaultView };
  'GET /faults': List<FaultsQuery, FaultView>;
  'GET /faults/{id}': { answer: FaultView };
  'PATCH /faults/{id}': { body: FaultRating; answer: FaultView };
  'POST /faults/{id}/assign': { body: FaultAssignment; answer: FaultView };
  'POST /faults/{id}/fix': { body: FaultRemedy; answer: FaultView };
  'POST /faults/{id}/reopen': { answer: FaultView };
  'PUT /faults/{id}/photo': { body: Blob; answer: FaultView };
  'DELETE /faults/{id}/photo': { answer: FaultView };
  'PUT /faults/{id}/closure': { body: FaultClosure; answer: FaultView };
  'DELETE /faults/{id}/closure': { answer: FaultView };
}
