import { z } from 'zod';
import { layoutName } from '../layouts.js';
import { id } from '../text.js';
import { time } from './fields.js';
import { alternative, slotView } from './problems.js';

export const slotQuery = z.strictObject({
  roomId: id,
  start: time,
  end: time,
  layout: layoutName.optional(),
  bookingId: id.optional().meta({ description: 'A booking that is being changed, whose own time does not count.' }),
});
export type SlotQuery = z.infer<typeof slotQuery>;

/** What a booking would be told at this moment. It holds nothing. */
export const slotCheck = z.object({ clash: slotView.nullable(), alternatives: z.array(alternative) });
export type SlotCheck = z.infer<typeof slotCheck>;
