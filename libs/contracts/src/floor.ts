import { z } from 'zod';
import { id, name } from './text.js';

/** Of one hotel. */
export const MAX_FLOORS = 200;
export const MAX_SHAPES = 1000;
export const MAX_CORNERS = 24;

/** Ten-thousandths of the plan's width or height, so that shapes outlast a sharper copy of it. */
const coordinate = z.int().min(0).max(10_000);

/** The outline of a room or a desk. */
export const shape = z.strictObject({
  roomId: id,
  corners: z
    .array(z.tuple([coordinate, coordinate]))
    .min(3)
    .max(MAX_CORNERS),
});
export type Shape = z.infer<typeof shape>;

export const floorTerms = z.strictObject({
  name,
  /** Orders the floors. */
  level: z.int().min(-99).max(999),
  shapes: z.array(shape).max(MAX_SHAPES),
});

const pixels = z.int().min(1).max(16_383);

/** The id is a hash of the picture. */
export const plan = z.strictObject({ id, width: pixels, height: pixels });

export const floor = floorTerms.extend({
  id,
  hotelId: id,
  version: z.int(),
  /** `value` holds the picture in the vault. */
  plan: plan.extend({ value: id }).optional(),
  removed: z.boolean(),
});
export type Floor = z.infer<typeof floor>;
