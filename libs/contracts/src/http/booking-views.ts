import { z } from 'zod';
import { bookingStatus, customer, importance } from '../booking.js';
import { equipment } from '../equipment.js';
import { layoutName } from '../layouts.js';
import { overridableRule } from '../policy.js';
import { via } from '../source.js';
import { bookingStep } from '../steps.js';
import { id } from '../text.js';
import { time } from './fields.js';
import { blockedDate, problem } from './problems.js';

export const person = z.object({ id, name: z.string() });
export type Person = z.infer<typeof person>;

const occurrence = z.object({ id, start: time, end: time, status: bookingStatus });

export const seriesView = z.object({
  rrule: z.string(),
  /** For a rule without an end: nothing is booked from here on. */
  horizon: time.nullable(),
  /** In the answer to a write, those that it changed. */
  occurrences: z.array(occurrence),
  /** The dates that a write left out: how many, and the first of them. */
  skipped: z.object({ count: z.int(), dates: z.array(blockedDate) }).optional(),
});
export type SeriesView = z.infer<typeof seriesView>;

/** What the caller may not see is null or, if it is optional, left out. */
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
  bookedBy: person.nullable(),
  /** Its title and its customer, or one of them. */
  erased: z.boolean().optional(),
  bookedFor: person.optional(),
  note: z.string().optional(),
  catering: z.string().optional(),
  layout: layoutName.optional(),
  attendees: z.int().optional(),
  /** By the room's settings of today. */
  setupMinutes: z.int().optional(),
  teardownMinutes: z.int().optional(),
  paid: z.boolean().optional(),
  holdUntil: time.optional(),
  /** The hold is an offer from the waitlist. */
  offered: z.boolean().optional(),
  /** From 1, among those who wait for any of the same time. */
  waitlistPlace: z.int().optional(),
  checkedInAt: time.optional(),
  /** It is released as a no-show unless it is checked in by then. */
  checkInBy: time.optional(),
  overrode: z.array(overridableRule).optional(),
  /** Of a hall: the rooms that it takes too. */
  sections: z.array(id).optional(),
  desk: z.literal(true).optional(),
  equipment: equipment.optional(),
  importance: importance.optional(),
  doNotMove: z.boolean().optional(),
  via: via.optional(),
  eventId: id.optional(),
  seriesId: id.optional(),
  /** Only under a series' own id, where the other fields are those of its first occurrence. */
  series: seriesView.optional(),
});
bookingView.register(z.globalRegistry, { id: 'Booking' });
export type BookingView = z.infer<typeof bookingView>;

/** A step that changes a booking's status is named after the new one. */
export const noticeType = z.enum([
  ...bookingStatus.options.map((status) => `booking.${status}` as const),
  'booking.changed',
]);
export type NoticeType = z.infer<typeof noticeType>;

/** One step in a booking's life: an entry of its history, and the data of a stream event. */
export const bookingNotice = bookingView.omit({ id: true, series: true }).extend({
  type: noticeType,
  step: bookingStep,
  bookingId: id,
  /** Of its room, today. */
  typeId: id.optional(),
  capacity: z.int().optional(),
  at: time,
  site: id,
  /** Null too for what happens by itself: an expiry, an offer, a release. */
  actor: bookingView.shape.bookedBy,
  /** The period before a change and, after a move, the room. */
  was: z.object({ start: time, end: time, roomId: id.optional(), sections: z.array(id).optional() }).optional(),
  /** Here, the rules that this very step set aside. */
  overrode: bookingView.shape.overrode,
  /** For that, for a relocation, or for declining. */
  reason: z.string().optional(),
});
export type BookingNotice = z.infer<typeof bookingNotice>;

/** What a write would be told at this moment. It holds nothing. */
export const preview = z.object({
  /** Null if it would be accepted. */
  problem: problem.nullable(),
  /** The dates that can be had, with the status that each would get. */
  dates: z.array(occurrence.omit({ id: true })),
  /** Those of a series that cannot, and those that a new rule would cancel. */
  blocked: z.object({ count: z.int(), dates: z.array(blockedDate) }),
  dropped: z.array(occurrence.omit({ status: true })),
  horizon: time.nullable(),
});
export type Preview = z.infer<typeof preview>;

/** Requests for one room whose times run into each other, in the order of asking. */
export const contest = z.object({
  roomId: id,
  start: time,
  end: time,
  requests: z.array(bookingView.extend({ askedAt: time, obstacle: blockedDate.optional() })),
});
export type Contest = z.infer<typeof contest>;

export const draftClosedView = z.object({ status: z.literal('abandoned') });
export type DraftClosedView = z.infer<typeof draftClosedView>;
