import { z } from 'zod';
import { bookingStatus, title } from '../booking.js';
import { capacity, layoutName } from '../layouts.js';
import { id, line, name, optionalEmail } from '../text.js';
import { time } from './fields.js';

// Anybody can read these, so each field is named here, and none is inherited from the staff's views.

export const publicRoom = z.object({
  id,
  name: z.string(),
  capacity: z.int(),
  layouts: z.array(z.object({ name: layoutName, capacity: z.int() })),
  amenities: z.array(z.string()),
  photos: z.array(id),
  shortestMinutes: z.int().optional(),
  longestMinutes: z.int().optional(),
  cancellationMinutes: z.int().optional(),
});
export type PublicRoom = z.infer<typeof publicRoom>;

const hotelHeading = z.object({ id, name: z.string(), timeZone: z.string() });

export const publicHotel = hotelHeading.extend({ rooms: z.array(publicRoom) });
export type PublicHotel = z.infer<typeof publicHotel>;

export const freeTimesQuery = z.strictObject({
  date: z.iso.date().meta({ description: "A day by the hotel's clocks.", example: '2031-05-06' }),
  layout: layoutName.optional().meta({ description: 'Only the rooms that offer it, with its buffers.' }),
});
export type FreeTimesQuery = z.infer<typeof freeTimesQuery>;

export const freeTimes = z.object({ roomId: id, free: z.array(z.object({ start: time, end: time })) });
export type FreeTimes = z.infer<typeof freeTimes>;

export const guestWish = z.strictObject({
  roomId: id,
  start: time,
  end: time,
  layout: layoutName.optional(),
  attendees: capacity,
  purpose: title,
  name,
  email: optionalEmail.min(1, 'must not be empty'),
  phone: line(64).optional(),
});
export type GuestWish = z.infer<typeof guestWish>;

export const linkSentView = z.object({ status: z.literal('link-sent'), confirmBy: time });
export type LinkSentView = z.infer<typeof linkSentView>;

export const guestLink = z.strictObject({
  token: z.string().max(8000).meta({ description: 'What follows the `#` in the link of a mail.' }),
});
export type GuestLink = z.infer<typeof guestLink>;

/** What a guest's link shows. Once that has lapsed, or the guest is erased, nothing personal is in it. */
export const guestRequestView = z.object({
  status: z.enum(['unconfirmed', 'lapsed', ...bookingStatus.options]),
  hotel: hotelHeading,
  roomName: z.string(),
  start: time,
  end: time,
  layout: layoutName.optional(),
  attendees: z.int().optional(),
  purpose: z.string().optional(),
  name: z.string().optional(),
  /** The booking's number. */
  reference: id.optional(),
  confirmBy: time.optional(),
  holdUntil: time.optional(),
  /** The room or the time is not the one that it began with. */
  moved: z.boolean().optional(),
  /** For declining it. */
  reason: z.string().optional(),
  erased: z.boolean().optional(),
  cancellable: z.boolean(),
});
export type GuestRequestView = z.infer<typeof guestRequestView>;
