import { z } from 'zod';
import { customer } from '../booking.js';
import { id, line } from '../text.js';
import { bookingView } from './booking-views.js';
import { userView } from './directory.js';
import { time } from './fields.js';
import { visitView } from './visits.js';

// These go in bodies, as a proxy would log a name in a URL.

export const peopleQuery = z.strictObject({ q: line(200).min(2, 'must be at least 2 characters') });
export type PeopleQuery = z.infer<typeof peopleQuery>;

export const peopleFound = z.object({
  /** Each way in which someone was entered, as a customer or a visitor, with the ID number masked. One person can have several. */
  customers: z.array(customer.extend({ key: id, bookings: z.int(), visits: z.int().optional() })),
  users: z.array(userView),
  /** There are others than these. */
  more: z.boolean(),
});
export type PeopleFound = z.infer<typeof peopleFound>;

/** One person: any of their entries as a customer, their account, and further bookings that name them. */
export const dataSubject = z
  .strictObject({ customers: z.array(id).max(100), userId: id, bookingIds: z.array(id).max(1000) })
  .partial()
  .refine(
    ({ customers = [], bookingIds = [], userId }) => customers.length + bookingIds.length > 0 || userId,
    'must name someone',
  );
export type DataSubject = z.infer<typeof dataSubject>;

/** What was entered for a booking in one step. */
const entry = z.object({
  bookingId: id,
  title: z.string().optional(),
  titles: z.array(z.string()).optional(),
  customer: customer.nullish(),
  note: z.string().optional(),
  catering: z.string().optional(),
  reason: z.string().optional(),
});

export const dossier = z.object({
  exportedAt: time,
  user: userView.optional(),
  /** As they stand: those that they were the customer of or, as a user, made or were booked for. */
  bookings: z.array(bookingView),
  /** Every version of their texts. An erasure removes these, the user's details and the subscriptions. */
  entries: z.array(entry),
  /** Their own, with their terms, and others' that name them. */
  subscriptions: z.array(z.object({ id, userId: id, terms: z.unknown().optional() })),
  visits: z.array(
    visitView.pick({
      id: true,
      hotelId: true,
      visitor: true,
      start: true,
      end: true,
      status: true,
      arrivedAt: true,
      leftAt: true,
    }),
  ),
  /** The texts of faults that name them. An erasure removes these too. */
  faults: z.array(z.object({ faultId: id, note: z.string() })),
  mails: z.array(z.object({ at: time, kind: z.string(), about: id, status: z.string() })),
  /** Other bookings that have their name in a text or, without one, a customer like them. An erasure removes those only of bookings in `bookingIds`. */
  mentions: z.array(entry.omit({ customer: true })),
});
export type Dossier = z.infer<typeof dossier>;

export const erasureView = z.object({
  bookings: z.int(),
  visits: z.int().optional(),
  subscriptions: z.int(),
  user: z.boolean(),
});
export type ErasureView = z.infer<typeof erasureView>;
