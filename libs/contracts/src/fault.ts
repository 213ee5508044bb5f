import { z } from 'zod';
import { instant } from './period.js';
import { id } from './text.js';

export const faultStatus = z.enum(['open', 'assigned', 'fixed']);
export type FaultStatus = z.infer<typeof faultStatus>;

/** Something that is broken in a room. Its texts and its photo are in the vault. */
export const fault = z.strictObject({
  id,
  roomId: id,
  hotelId: id,
  /** One of the room's amenities, or the name of some of the hotel's equipment. Without it, the room itself. */
  item: z.string().max(200).optional(),
  /** The room cannot be used. */
  severe: z.boolean(),
  status: faultStatus,
  version: z.int(),
  reportedBy: id,
  reportedAt: instant,
  assignedTo: id.optional(),
  fixedAt: instant.optional(),
  values: z.strictObject({ description: id, photo: id.optional(), remedy: id.optional() }),
});
export type Fault = z.infer<typeof fault>;
