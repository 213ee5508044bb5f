import { z } from 'zod';
import { importance, reason } from '../booking.js';
import { amenities } from '../directory.js';
import { capacity, layoutName } from '../layouts.js';
import { MAX_RELOCATIONS } from '../log/booking-requests.js';
import { id } from '../text.js';
import { bookingView } from './booking-views.js';
import { bookingFields, overrideReason } from './bookings.js';
import { time } from './fields.js';

const singleBooking = bookingFields.omit({ roomId: true, rrule: true, skipBlocked: true });

export const anyRoomBooking = singleBooking.extend({
  hotelId: id,
  typeId: id.optional(),
  capacity: capacity.optional().meta({ description: 'The fewest seats that will do. Without it, `attendees`.' }),
  amenities: amenities.optional(),
});
export type AnyRoomBooking = z.infer<typeof anyRoomBooking>;

export const swap = z.strictObject({
  with: id.meta({ description: 'The other booking. Each keeps its time.' }),
  withVersion: z.int().optional().meta({ description: 'What `If-Match` is for the first. 412 if it is stale.' }),
  overrideReason,
});
export type Swap = z.infer<typeof swap>;

export const equipmentQuery = z.strictObject({
  hotelId: id,
  start: time,
  end: time,
  bookingId: id
    .optional()
    .meta({ description: 'A booking that is being changed, whose own equipment does not count.' }),
});
export type EquipmentQuery = z.infer<typeof equipmentQuery>;

export const freeEquipment = z.object({ id, name: z.string(), count: z.int(), free: z.int() });
export type FreeEquipment = z.infer<typeof freeEquipment>;

/** With an importance it makes way for a meeting, and without one it empties the room, as for repairs. */
export const clearing = z.strictObject({
  roomId: id,
  start: time,
  end: time,
  layout: layoutName.optional(),
  importance: importance.optional(),
});
export type Clearing = z.infer<typeof clearing>;

export const relocationPlan = z.object({
  /** Each booking in the way that can move, and where to. */
  moves: z.array(z.object({ booking: bookingView, toRoomId: id, toRoomName: z.string(), seats: z.int() })),
  /** Each that cannot, and why. */
  staying: z.array(z.object({ booking: bookingView, code: z.string(), detail: z.string() })),
});
export type RelocationPlan = z.infer<typeof relocationPlan>;

export const relocation = z.strictObject({
  roomId: id,
  reason: reason.meta({ description: 'Each organiser is told it.' }),
  moves: z
    .array(z.strictObject({ bookingId: id, version: z.int(), toRoomId: id }))
    .min(1)
    .max(MAX_RELOCATIONS),
  /** The meeting that takes the room. */
  booking: singleBooking.omit({ overrideReason: true }).extend({ override: z.boolean().optional() }).optional(),
});
export type Relocation = z.infer<typeof relocation>;

export const relocationView = z.object({ booking: bookingView.nullable(), moved: z.array(bookingView) });
export type RelocationView = z.infer<typeof relocationView>;
