import { z } from 'zod';
import { IMPORTANCES } from './defaults.js';
import { equipment } from './equipment.js';
import { capacity, layoutName } from './layouts.js';
import { instant, period } from './period.js';
import { overridableRule } from './policy.js';
import { via } from './source.js';
import { id, line, name, optionalEmail, paragraphs } from './text.js';

export const title = line(500);
export const note = paragraphs(4000);
export const reason = line(500);

/** Forms send a field that was left blank as an empty string. */
const optionalLine = (maxLength: number): z.ZodOptional<z.ZodType<string, string>> =>
  line(maxLength).or(z.literal('')).optional();

export const customer = z.strictObject({
  name,
  phone: optionalLine(64),
  email: optionalEmail.optional(),
  idNumber: optionalLine(64),
});
export type Customer = z.infer<typeof customer>;

/** Those that the room is kept for. */
export const LIVE_STATUSES = ['confirmed', 'held', 'no-show'] as const;

export const bookingStatus = z.enum([
  ...LIVE_STATUSES,
  // These ask for the room, and do not have it.
  'requested',
  'waiting',
  // These have ended.
  'cancelled',
  'declined',
  'expired',
  // A slot that is kept while a form is filled in, and one that no longer is.
  'draft',
  'abandoned',
]);
export type BookingStatus = z.infer<typeof bookingStatus>;

export const importance = z.enum(IMPORTANCES);
export type Importance = z.infer<typeof importance>;

/** What can be changed on one occurrence of a series, and is then kept through changes to the series. */
export const ownField = z.enum([
  'time',
  'title',
  'customer',
  'note',
  'catering',
  'private',
  'layout',
  'attendees',
  'bookedFor',
  'paid',
  'room',
  'equipment',
  'importance',
  'doNotMove',
]);
export type OwnField = z.infer<typeof ownField>;

/** A booking, or one occurrence of a series, as the log knows it: its texts and its customer are in the vault. */
export const booking = period.extend({
  id,
  roomId: id,
  hotelId: id,
  status: bookingStatus,
  version: z.int(),
  private: z.boolean(),
  bookedBy: id,
  /** The vault values that hold each field. */
  values: z.strictObject({ title: id, customer: id, note: id.optional(), catering: id.optional() }),
  bookedFor: id.optional(),
  layout: layoutName.optional(),
  attendees: capacity.optional(),
  /** A paid function is never released as a no-show. */
  paid: z.boolean().optional(),
  holdUntil: instant.optional(),
  /** It joins the waitlist if the room is taken. While it is held, it is an offer from the waitlist. */
  waits: z.literal(true).optional(),
  /** Its rank on the waitlist: the decision that put it there, or a number past all who were there before. */
  waitingSince: z.int().optional(),
  checkedInAt: instant.optional(),
  /** The rules that a manager set aside for it. */
  overrode: z.array(overridableRule).optional(),
  /** The names of the closures among them. Any other still counts. */
  despite: z.array(z.string()).optional(),
  /** Of a hall: the rooms that it takes too. */
  sections: z.array(id).optional(),
  /** Of a desk. It is always private, as it tells where somebody sits. */
  desk: z.literal(true).optional(),
  /** The room whose partition coordinates its changes, if that is not the room that it is in. */
  home: id.optional(),
  equipment: equipment.optional(),
  importance: importance.optional(),
  doNotMove: z.boolean().optional(),
  /** A member asked for it, so their limits count when it gets the room. */
  limited: z.literal(true).optional(),
  via: via.optional(),
  seriesId: id.optional(),
  eventId: id.optional(),
  own: z.array(ownField).optional(),
  /** The decision that cancelled this occurrence, so that what went together can be restored together. */
  cancelledIn: z.int().optional(),
});
export type Booking = z.infer<typeof booking>;
