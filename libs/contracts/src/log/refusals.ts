import { z } from 'zod';
import { bookingStatus } from '../booking.js';
import { faultStatus } from '../fault.js';
import { layoutName } from '../layouts.js';
import { instant, period, slot } from '../period.js';
import { standing } from '../policy.js';
import { id } from '../text.js';
import { visitStatus } from '../visit.js';

const subject = z.enum([
  'hotel',
  'room-type',
  'room',
  'user',
  'booking',
  'photo',
  'subscription',
  'feed',
  'floor',
  'screen',
  'visit',
  'fault',
]);
export type Subject = z.infer<typeof subject>;

/** A rule of the room's policy, with what would pass. A manager may override these. */
const policyBreach = z.discriminatedUnion('reason', [
  z.strictObject({ reason: z.literal('not-allowed-to-book'), bookableBy: standing }),
  z.strictObject({ reason: z.literal('too-late-to-cancel'), minutes: z.int() }),
  z.strictObject({ reason: z.literal('too-many-people'), capacity: z.int() }),
  z.strictObject({ reason: z.enum(['too-short', 'longer-than-allowed']), minutes: z.int() }),
  z.strictObject({ reason: z.literal('too-little-notice'), minutes: z.int(), earliest: z.int() }),
  z.strictObject({ reason: z.literal('too-far-ahead'), days: z.int(), before: z.int() }),
  z.strictObject({ reason: z.literal('daily-limit'), count: z.int() }),
  z.strictObject({ reason: z.literal('weekly-limit'), minutes: z.int(), left: z.int() }),
  z.strictObject({ reason: z.literal('closed'), name: z.string(), start: z.int(), end: z.int() }),
  z.strictObject({ reason: z.literal('outside-opening-hours'), start: z.int(), end: z.int() }),
]);
export type PolicyBreach = z.infer<typeof policyBreach>;

/** Why one booking, or one occurrence, cannot take a step. */
const breach = z.discriminatedUnion('reason', [
  ...policyBreach.options,
  z.strictObject({ reason: z.literal('room-taken'), winner: slot }),
  z.strictObject({ reason: z.literal('retired'), subject, id }),
  z.strictObject({ reason: z.literal('layout-not-offered'), offered: z.array(layoutName) }),
  z.strictObject({ reason: z.literal('wrong-status'), status: bookingStatus }),
  z.strictObject({ reason: z.literal('equipment-short'), id, free: z.int() }),
  z.strictObject({ reason: z.literal('must-stay'), because: z.enum(['do-not-move', 'has-begun', 'as-important']) }),
  z.strictObject({ reason: z.literal('hold-too-long'), latest: z.int() }),
  z.strictObject({ reason: z.literal('too-early'), from: instant }),
  z.strictObject({ reason: z.literal('not-a-half-day'), from: z.int(), noon: z.int(), to: z.int() }),
  z.strictObject({
    reason: z.enum([
      'empty-period',
      'too-long',
      'in-the-past',
      'time-does-not-exist',
      'booking-cancelled',
      'needs-approval',
      'hold-in-the-past',
      'hold-expired',
      'offer-is-fixed',
      'waitlist-full',
      'not-a-no-show',
      'other-hotel',
      'same-room',
      'other-kind',
      'desk-assigned',
      'desk-in-event',
      'has-a-desk',
    ]),
  }),
]);
export type Breach = z.infer<typeof breach>;

const obstacle = period.extend({ breach, roomId: id.optional(), bookingId: id.optional() });
export type Obstacle = z.infer<typeof obstacle>;

/** `dates` holds the earliest of the `count`. */
export const obstacles = z.strictObject({ count: z.int(), dates: z.array(obstacle) });
export type Obstacles = z.infer<typeof obstacles>;

export const refusal = z.discriminatedUnion('reason', [
  /** Only a hash, because the bytes could be personal. */
  z.strictObject({ reason: z.literal('unreadable'), sha256: z.string(), problem: z.string() }),
  z.strictObject({ reason: z.literal('oversized'), sha256: z.string(), bytes: z.int() }),
  z.strictObject({ reason: z.literal('misrouted'), belongsIn: z.int() }),
  z.strictObject({ reason: z.literal('late') }),
  z.strictObject({ reason: z.literal('decision-too-large') }),

  z.strictObject({ reason: z.literal('not-found'), subject, id }),
  z.strictObject({ reason: z.literal('already-exists'), subject, id }),
  z.strictObject({ reason: z.literal('change-in-progress'), subject, id }),
  z.strictObject({ reason: z.literal('has-rooms'), subject, id }),
  /** `bookings` holds the earliest of the `count`. */
  z.strictObject({ reason: z.literal('has-future-bookings'), count: z.int(), bookings: z.array(slot) }),
  z.strictObject({ reason: z.enum(['not-a-section', 'is-a-section']), id }),
  z.strictObject({ reason: z.literal('too-many-photos') }),
  z.strictObject({ reason: z.literal('already-set-up') }),
  z.strictObject({ reason: z.literal('username-taken') }),
  z.strictObject({ reason: z.literal('last-admin') }),
  z.strictObject({ reason: z.literal('session-ended') }),
  z.strictObject({ reason: z.enum(['link-spent', 'takes-no-password']) }),
  z.strictObject({ reason: z.literal('too-many-subscriptions') }),
  z.strictObject({ reason: z.enum(['too-many-feeds', 'feed-not-allowed']) }),
  z.strictObject({ reason: z.enum(['too-many-floors', 'too-many-screens', 'code-spent', 'needs-a-room']) }),
  z.strictObject({ reason: z.literal('not-a-desk') }),
  z.strictObject({ reason: z.literal('drawn-twice'), id }),
  z.strictObject({ reason: z.literal('wrong-visit-status'), status: visitStatus }),
  z.strictObject({ reason: z.literal('wrong-fault-status'), status: faultStatus }),
  /** It is in use by the directory, or is no earlier value of this partition. */
  z.strictObject({ reason: z.literal('not-erasable'), id }),
  /** Another site has acted since the sender last looked. */
  z.strictObject({ reason: z.literal('overtaken') }),

  ...breach.options,
  z.strictObject({ reason: z.literal('stale-version'), version: z.int() }),
  /** Nothing was changed, because of these dates, or these parts of an event, a swap or a relocation. */
  obstacles.extend({ reason: z.enum(['series-blocked', 'parts-blocked']) }),
  z.strictObject({ reason: z.literal('series-overlaps-itself'), first: period, second: period }),
  z.strictObject({ reason: z.enum(['too-many-occurrences', 'not-a-series', 'names-a-series', 'names-an-event']) }),
  z.strictObject({ reason: z.enum(['no-room-free', 'timed-out']) }),
]);
export type Refusal = z.infer<typeof refusal>;
