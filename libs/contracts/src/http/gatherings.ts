import { z } from 'zod';
import { bookingStatus, title } from '../booking.js';
import { MAX_PARTS } from '../gathering.js';
import { MAX_SHIFT } from '../log/booking-requests.js';
import { id } from '../text.js';
import { bookingView } from './booking-views.js';
import { bookingFields, overrideReason } from './bookings.js';
import { blockedDate, problem } from './problems.js';

const part = bookingFields
  .pick({ roomId: true, start: true, end: true, layout: true, attendees: true, equipment: true })
  .extend({ title: title.optional().meta({ description: "Without one, it has the event's." }) });

const terms = bookingFields.pick({
  title: true,
  customer: true,
  note: true,
  catering: true,
  private: true,
  bookedFor: true,
  paid: true,
  importance: true,
  doNotMove: true,
  holdUntil: true,
  overrideReason: true,
});

/** A time without an offset is in the zone of its part's hotel, and `holdUntil` in that of the first. */
export const newEvent = terms.extend({ parts: z.array(part).min(1).max(MAX_PARTS) });
export type NewEvent = z.infer<typeof newEvent>;

export const eventToPreview = newEvent.partial({ title: true });
export type EventToPreview = z.infer<typeof eventToPreview>;

export const eventChanges = terms
  .extend({
    shiftMinutes: z
      .int()
      .min(-MAX_SHIFT)
      .max(MAX_SHIFT)
      .meta({ description: "Moves every part, by its hotel's clocks. A day is 1440." }),
  })
  .partial();
export type EventChanges = z.infer<typeof eventChanges>;

export const eventOptions = z.strictObject({ overrideReason });
export type EventOptions = z.infer<typeof eventOptions>;

export const eventView = z.object({
  id,
  version: z.int(),
  /** Null for those who may see none of its parts' titles. */
  title: z.string().nullable(),
  /** `held` while any of `parts` is. Otherwise that of its first part that still stands, or else of its first. */
  status: bookingStatus,
  /** In start order, at the hotels where the caller has a role. */
  parts: z.array(bookingView),
});
eventView.register(z.globalRegistry, { id: 'Event' });
export type EventView = z.infer<typeof eventView>;

/** What it would be told at this moment. It holds nothing. */
export const eventPreview = z.object({ problem: problem.nullable(), blocked: z.array(blockedDate) });
export type EventPreview = z.infer<typeof eventPreview>;
