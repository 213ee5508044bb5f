import { z } from 'zod';
import { bookingStatus, customer, title } from '../booking.js';
import { id } from '../text.js';
import { pageQuery, time } from './fields.js';

const bookingFields = z.strictObject({
  roomId: id,
  start: time,
  end: time,
  title,
  customer: customer.nullish(),
  private: z.boolean().optional(),
});

/** Compiled, as it is the busiest schema. */
export const newBooking = z.compile(bookingFields);
export type NewBooking = z.infer<typeof newBooking>;

/** `customer` is replaced whole, and null removes it. */
export const bookingChanges = bookingFields.partial();
export type BookingChanges = z.infer<typeof bookingChanges>;

const searchText = z.string().trim().max(200);

export const bookingsQuery = pageQuery.extend({
  q: searchText.optional().meta({ description: 'Words of a title or a customer, a phone or a confirmation number.' }),
  roomId: id.optional(),
  roomIds: z
    .string()
    .regex(/^[\w-]{1,64}(,[\w-]{1,64}){0,99}$/, 'must be 1 to 100 room ids, with commas between them')
    .optional()
    .meta({ description: 'Up to 100 room ids, with commas between them.' }),
  hotelId: id.optional(),
  from: time.optional(),
  to: time.optional(),
  status: z.enum([...bookingStatus.options, 'all']).default('confirmed'),
  bookedBy: id.optional().meta({ description: 'A user id, or `me`.' }),
  order: z.enum(['asc', 'desc']).default('asc'),
});
export type BookingsQuery = z.infer<typeof bookingsQuery>;

export const customersQuery = z.strictObject({
  q: searchText.meta({ description: 'The first letters of a name, or some digits of a phone number.' }),
  hotelId: id.optional(),
});
export type CustomersQuery = z.infer<typeof customersQuery>;

/** What the caller may not see is null. */
export const bookingView = z.object({
  id,
  roomId: id,
  hotelId: id,
  start: time,
  end: time,
  status: bookingStatus,
  version: z.int(),
  private: z.boolean(),
  title: z.string().nullable(),
  customer: customer.nullable(),
  bookedBy: z.object({ id, name: z.string() }).nullable(),
});
export type BookingView = z.infer<typeof bookingView>;

export const noticeType = z.enum(['booking.confirmed', 'booking.changed', 'booking.cancelled']);
export type NoticeType = z.infer<typeof noticeType>;

/** One step in a booking's life: an entry of its history, and the data of a stream event. */
export const bookingNotice = bookingView.omit({ id: true }).extend({
  type: noticeType,
  bookingId: id,
  at: time,
  site: id,
  actor: bookingView.shape.bookedBy,
  /** The period before a change. */
  was: z.object({ start: time, end: time }).optional(),
});
export type BookingNotice = z.infer<typeof bookingNotice>;

export const streamQuery = z.strictObject({ hotelId: id.optional(), roomId: id.optional() });
export type StreamQuery = z.infer<typeof streamQuery>;
