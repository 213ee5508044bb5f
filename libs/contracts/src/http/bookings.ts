import { z } from 'zod';
import { bookingStatus, customer, importance, note, reason, title } from '../booking.js';
import { equipment } from '../equipment.js';
import { capacity, layoutName } from '../layouts.js';
import { MAX_RULE_LENGTH, scope } from '../series.js';
import { id } from '../text.js';
import { bookingNotice } from './booking-views.js';
import { pageQuery, roomIds, time } from './fields.js';

const described = <Schema extends z.ZodType>(schema: Schema, description: string): z.ZodOptional<Schema> =>
  schema.optional().meta({ description });

export const overrideReason = described(
  reason,
  "A manager's reason for setting the room's policy aside. It is recorded.",
);
const skipBlocked = described(z.boolean(), 'Leave out the dates of a series that are refused, rather than refuse all.');
const waitlist = described(z.boolean(), 'Join the waitlist if the room is taken.');
const occurrences = {
  scope: described(scope, "For an occurrence of a series. A series' own id means `all`."),
  skipBlocked,
};

export const bookingFields = z.strictObject({
  roomId: id,
  start: time,
  end: time,
  title,
  customer: customer.nullish(),
  note: note.nullish(),
  catering: described(note.nullable(), "Food and drink, for the day's sheet."),
  private: z.boolean().optional(),
  layout: layoutName.nullish(),
  attendees: capacity.nullish(),
  bookedFor: described(id.nullable(), 'The user on whose behalf staff book.'),
  paid: described(z.boolean(), 'A paid function, which is never released as a no-show. For staff.'),
  equipment: described(equipment.nullable(), "Taken from the hotel's stock, together with the room."),
  importance: described(importance, 'A more important meeting can displace it. For staff.'),
  doNotMove: described(z.boolean(), 'It is never relocated. For staff.'),
  holdUntil: described(time, 'Makes it a hold, which expires then unless it is confirmed.'),
  rrule: described(
    z.string().max(MAX_RULE_LENGTH),
    "An RFC 5545 rule, such as `FREQ=WEEKLY;COUNT=10`, in the hotel's time.",
  ),
  skipBlocked,
  overrideReason,
});

/** Compiled, as it is the busiest schema. */
export const newBooking = z.compile(bookingFields.extend({ waitlist }));
export type NewBooking = z.infer<typeof newBooking>;

export const bookingToPreview = bookingFields.extend({ waitlist }).partial({ title: true });
export type BookingToPreview = z.infer<typeof bookingToPreview>;

/** `customer` is replaced whole. Null removes a field. */
export const bookingChanges = bookingFields.extend(occurrences).partial();
export type BookingChanges = z.infer<typeof bookingChanges>;

export const scopeQuery = z.strictObject({ scope: occurrences.scope });
export type ScopeQuery = z.infer<typeof scopeQuery>;

/** For cancelling, confirming and restoring. */
export const stepOptions = z.strictObject({ ...occurrences, overrideReason });
export type StepOptions = z.infer<typeof stepOptions>;

export const approval = stepOptions.extend({ waitlist });
export type Approval = z.infer<typeof approval>;

export const declining = z.strictObject({ scope: occurrences.scope, reason: reason.optional() });
export type Declining = z.infer<typeof declining>;

export const extension = z.strictObject({
  minutes: z
    .int()
    .min(1)
    .max(24 * 60),
  overrideReason,
});
export type Extension = z.infer<typeof extension>;

export const newDraft = z.strictObject({ start: time, end: time, layout: layoutName.optional() });
export type NewDraft = z.infer<typeof newDraft>;

const searchText = z.string().trim().max(200);

const STATUS_FILTERS = [...bookingStatus.exclude(['abandoned']).options, 'live', 'all'];
const oneFilter = `(${STATUS_FILTERS.join('|')})`;

export const bookingsQuery = pageQuery.extend({
  q: described(searchText, 'Words of a title, a note or a customer, a phone or a confirmation number.'),
  roomId: id.optional(),
  roomIds: roomIds.optional(),
  hotelId: id.optional(),
  seriesId: id.optional(),
  eventId: id.optional(),
  from: time.optional(),
  to: time.optional(),
  status: z
    .string()
    .regex(
      new RegExp(`^${oneFilter}(,${oneFilter}){0,10}$`),
      `must be some of these, with commas between them: ${STATUS_FILTERS.join(', ')}`,
    )
    .default('live')
    .meta({ description: 'With commas between them. `live` is confirmed, held and no-show; `all` leaves out drafts.' }),
  bookedBy: described(id, 'A user id, or `me`. It also finds what was booked for them.'),
  order: z.enum(['asc', 'desc']).default('asc'),
  asOf: described(
    time,
    'The bookings as they stood at this moment. Not with `q`, `seriesId`, `eventId` or `bookedBy`.',
  ),
});
export type BookingsQuery = z.infer<typeof bookingsQuery>;

export const changesQuery = bookingsQuery.pick({
  limit: true,
  cursor: true,
  hotelId: true,
  roomId: true,
  roomIds: true,
  from: true,
  to: true,
});
export type ChangesQuery = z.infer<typeof changesQuery>;

/** Of one booking, oldest first: the steps that brought it into some rooms and days, changed it there, or took it away. */
export const windowChanges = z.object({ steps: z.array(bookingNotice) });
export type WindowChanges = z.infer<typeof windowChanges>;

export const customersQuery = z.strictObject({
  q: searchText.meta({ description: 'The first letters of a name, or some digits of a phone number.' }),
  hotelId: id.optional(),
});
export type CustomersQuery = z.infer<typeof customersQuery>;

export const colleaguesQuery = z.strictObject({
  hotelId: id,
  q: searchText.default('').meta({ description: 'Part of a name.' }),
  ids: described(z.string().max(7000), 'Only these users, with commas between them.'),
});
export type ColleaguesQuery = z.infer<typeof colleaguesQuery>;
