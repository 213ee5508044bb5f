import { z } from 'zod';
import { floor, floorTerms, plan } from '../floor.js';
import { id } from '../text.js';
import { time, type Page } from './fields.js';

export const floorView = floor.extend({ plan: plan.optional() });
export type FloorView = z.infer<typeof floorView>;

export const floorsQuery = z.strictObject({ hotelId: id });
export type FloorsQuery = z.infer<typeof floorsQuery>;

export const newFloor = floorTerms.omit({ shapes: true }).extend({ hotelId: id });
export type NewFloor = z.infer<typeof newFloor>;

/** `shapes` is replaced whole. */
export const floorChanges = floorTerms.partial();
export type FloorChanges = z.infer<typeof floorChanges>;

export const spacesQuery = z.strictObject({ start: time, end: time });
export type SpacesQuery = z.infer<typeof spacesQuery>;

/** A room or a desk on a plan, for a period. */
export const spaceView = z.object({
  roomId: id,
  name: z.string(),
  capacity: z.int(),
  desk: z.literal(true).optional(),
  state: z.enum(['free', 'taken', 'closed', 'assigned']),
  until: time.optional().meta({ description: 'When that ends, if it is taken, or free for less than a day.' }),
});
export type SpaceView = z.infer<typeof spaceView>;

export interface FloorRoutes {
  'GET /floors': { query: FloorsQuery; answer: Page<FloorView> };
  'POST /floors': { body: NewFloor; answer: FloorView };
  'GET /floors/{id}': { answer: FloorView };
  'PATCH /floors/{id}': { body: FloorChanges; answer: FloorView };
  'DELETE /floors/{id}': { answer: FloorView };
  'PUT /floors/{id}/plan': { body: Blob; answer: FloorView };
  'GET /floors/{id}/spaces': { query: SpacesQuery; answer: Page<SpaceView> };
}
