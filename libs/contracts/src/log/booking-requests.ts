import { z } from 'zod';
import { capacity, layoutName } from '../layouts.js';
import { instant, wallTime } from '../period.js';
import { standing } from '../policy.js';
import { MAX_OCCURRENCES, scope, storedRule } from '../series.js';
import { id } from '../text.js';

const flag = z.boolean().optional();

const inRoom = {
  roomId: id,
  /** Set by a site, as the room's partition does not know roles. Without it, the actor stands as the desk. */
  standing: standing.optional(),
  /** Allows the past, as a manager's standing does. */
  mayBackdate: flag,
};

/** Sets the policy aside, for the reason in `personal`. */
const override = flag;

/** `bookingId` may name a series, which stands for all of its occurrences. */
const ofBooking = { ...inRoom, bookingId: id, ifVersion: z.int().optional() };
const ofOccurrences = { ...ofBooking, scope: scope.optional(), skipBlocked: flag };

/** A rule, expanded by the sender. */
const repeat = z.strictObject({
  rrule: storedRule,
  starts: z.array(wallTime).min(1).max(MAX_OCCURRENCES),
  /** Where the expansion of a rule without an end stopped. */
  horizon: wallTime.optional(),
});
export type Repeat = z.infer<typeof repeat>;

/** Keyed by `roomId`. */
export const bookingRequest = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('BookRoom'),
    ...inRoom,
    start: instant,
    end: instant,
    private: flag,
    override,
    withNote: flag,
    bookedFor: id.optional(),
    layout: layoutName.optional(),
    attendees: capacity.optional(),
    paid: flag,
    holdUntil: instant.optional(),
    waitlist: flag,
    repeat: repeat.optional(),
    skipBlocked: flag,
  }),
  z.strictObject({
    type: z.literal('ChangeBooking'),
    ...ofOccurrences,
    start: instant.optional(),
    end: instant.optional(),
    private: flag,
    override,
    bookedFor: id.nullish(),
    layout: layoutName.nullish(),
    attendees: capacity.nullish(),
    paid: flag,
    holdUntil: instant.optional(),
    /** The fields that `personal` replaces. */
    replaces: z
      .array(z.enum(['title', 'customer', 'note']))
      .max(3)
      .optional(),
    /** Without `starts`, it only rewords the rule of a series that moves to other days. */
    repeat: repeat.partial({ starts: true }).optional(),
  }),
  z.strictObject({ type: z.enum(['CancelBooking', 'ConfirmHold', 'RestoreBooking']), ...ofOccurrences, override }),
  z.strictObject({ type: z.literal('ApproveRequest'), ...ofOccurrences, override, waitlist: flag }),
  z.strictObject({ type: z.literal('DeclineRequest'), ...ofOccurrences, withReason: flag }),
  z.strictObject({
    type: z.literal('ExtendBooking'),
    ...ofBooking,
    override,
    minutes: z
      .int()
      .min(1)
      .max(24 * 60),
  }),
  z.strictObject({ type: z.enum(['CheckIn', 'EndEarly', 'ReleaseNoShow']), ...ofBooking }),
  z.strictObject({
    type: z.literal('OpenDraft'),
    ...inRoom,
    start: instant,
    end: instant,
    layout: layoutName.optional(),
  }),
  z.strictObject({ type: z.literal('CloseDraft'), roomId: id }),
  /** Moves the clock of an idle partition, when a timer of this room is due. */
  z.strictObject({ type: z.literal('Tick'), roomId: id }),
]);
export type BookingRequest = z.infer<typeof bookingRequest>;
