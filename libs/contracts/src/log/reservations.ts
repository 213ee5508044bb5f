import { z } from 'zod';
import { booking, ownField } from '../booking.js';
import { MAX_SECTIONS } from '../directory.js';
import { instant } from '../period.js';
import { overridableRule } from '../policy.js';
import { id } from '../text.js';
import { bookingEvent } from './events.js';
import { roomSettings } from './room-settings.js';

/** A room's id, or one partition's share of a survey: `HOTEL/equipment/PARTITION`, or `HOTEL/member/USER/PARTITION` and its like for `desks`. */
const key = z.string().regex(/^[\w-]{1,64}(\/(equipment|(member|desks)\/[\w-]{1,64})\/\d{1,4})?$/);

/** One attempt of a coordinator: the number of its decision that began it. */
const ticket = z.int();

/** The attempt leaves waitlists to later decisions, as it was too large with them. */
const lean = z.literal(true).optional();

/** What a coordinator needs to read under a key. */
const question = z.strictObject({ key, periods: z.array(z.tuple([z.int(), z.int()])), bookingIds: z.array(id), lean });
export type Question = z.infer<typeof question>;

const entry = booking
  .pick({ id: true, start: true, end: true, roomId: true, layout: true, equipment: true })
  .partial({ roomId: true });

/** The closures that one override can name. */
export const MAX_DESPITE = 20;

/** A booking that a partition takes in must be small enough for its timer, which cannot be refused. */
const carried = bookingEvent.extend({
  booking: booking.extend({
    sections: z.array(id).max(MAX_SECTIONS).optional(),
    despite: z.array(z.string().max(120)).max(MAX_DESPITE).optional(),
    overrode: z.array(overridableRule).max(overridableRule.options.length).optional(),
    own: z.array(ownField).max(ownField.options.length).optional(),
  }),
});

/** The answer, which holds for as long as the reservation does. */
const excerpt = z.strictObject({
  /** Left out if there is no such room. */
  room: z.strictObject({ settings: roomSettings, checkInSince: instant.optional() }).optional(),
  /** What lies in or near the periods. */
  entries: z.array(entry),
  /** Those that were asked for, and those that wait for the periods. They are events only so that they can be packed. */
  bookings: z.array(carried),
});
export type Excerpt = z.infer<typeof excerpt>;

/** The two-phase commit. */
export const reservationMessages = [
  z.strictObject({ type: z.literal('Reserve'), ticket, question }),
  /** `asked` is the decision that sent the `Reserve`. There is no excerpt if it would not fit into a message. */
  z.strictObject({ type: z.literal('Reserved'), ticket, key, asked: z.int(), excerpt: excerpt.optional() }),
  /**
   * `granted` is the participant's last decision that answered. The decision that sends it leaves `events` out, as they are
   * those of its own that touch the keys.
   */
  z.strictObject({
    type: z.literal('Commit'),
    ticket,
    keys: z.array(key),
    granted: z.int(),
    events: z.array(carried).optional(),
  }),
  /** Those of several decisions may travel as one, under the last of them. */
  z.strictObject({ type: z.literal('Committed'), tickets: z.array(ticket) }),
  z.strictObject({ type: z.literal('Release'), ticket, keys: z.array(key) }),
] as const;

/** What a decision does to the reservations and the pending work of its own partition. */
export const move = z.discriminatedUnion('type', [
  /** For the ticket of a partition, which may be this one. */
  z.strictObject({ type: z.enum(['Granted', 'Queued', 'Released']), key, partition: z.int(), ticket }),
  /** The events of the `Commit` that is the input. */
  z.strictObject({ type: z.literal('Applied') }),
  /** It starts again under this decision's number. `tried` counts the rooms that a request for any room has lost. */
  z.strictObject({ type: z.literal('Restarted'), ticket, wanted: z.array(key), tried: z.int(), lean }),
  z.strictObject({ type: z.literal('Ended'), ticket }),
]);
export type Move = z.infer<typeof move>;
