import { z } from 'zod';
import { importance } from '../booking.js';
import { equipment } from '../equipment.js';
import { MAX_PARTS } from '../gathering.js';
import { capacity, layoutName } from '../layouts.js';
import { instant, wallTime } from '../period.js';
import { standing } from '../policy.js';
import { MAX_OCCURRENCES, scope, storedRule } from '../series.js';
import { source, via } from '../source.js';
import { id } from '../text.js';

const flag = z.boolean().optional();

const inRoom = {
  roomId: id,
  /** Set by a site, as the room's partition does not know roles. Without it, the actor stands as the desk. */
  standing: standing.optional(),
  /** Allows the past, as a manager's standing does. */
  mayBackdate: flag,
  source: source.optional(),
};

/** Sets the policy aside, for the reason in `personal`. */
const override = flag;

/** `bookingId` may name a series or an event, which stands for all of it. `roomId` is its `home`, if it has one. */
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

/** One room at one time. */
const sitting = {
  start: instant,
  end: instant,
  layout: layoutName.optional(),
  attendees: capacity.optional(),
  equipment: equipment.optional(),
};

const terms = {
  private: flag,
  override,
  withNote: flag,
  withCatering: flag,
  bookedFor: id.optional(),
  paid: flag,
  importance: importance.optional(),
  doNotMove: flag,
  holdUntil: instant.optional(),
};

/** Ten years, in minutes. */
export const MAX_SHIFT = 3660 * 24 * 60;
export const MAX_CANDIDATES = 200;
export const MAX_RELOCATIONS = 200;

/** A booking whose home may lie elsewhere, and the room in which it was last seen. */
const seen = z.strictObject({ bookingId: id, roomId: id, ifVersion: z.int().optional() });
const relocations = z
  .array(seen.extend({ toRoomId: id }))
  .min(1)
  .max(MAX_RELOCATIONS);
export type Relocations = z.infer<typeof relocations>;

/** Keyed by `roomId`, but for `anyOf`. */
export const bookingRequest = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('BookRoom'),
    ...inRoom,
    ...sitting,
    ...terms,
    via: via.optional(),
    waitlist: flag,
    repeat: repeat.optional(),
    skipBlocked: flag,
    /** The rooms to try next, for a single booking. It is keyed by the hotel, as a retry may list other rooms. */
    anyOf: z.strictObject({ hotelId: id, others: z.array(id).max(MAX_CANDIDATES) }).optional(),
    /** The bookings that make way for it, for the reason in `personal`. */
    displaces: relocations.optional(),
  }),
  z.strictObject({
    type: z.literal('BookEvent'),
    ...inRoom,
    ...terms,
    /** One that is `titled` has a title of its own in `personal.titles`. */
    parts: z
      .array(z.strictObject({ roomId: id, ...sitting, titled: flag }))
      .min(1)
      .max(MAX_PARTS),
  }),
  z.strictObject({ type: z.literal('RelocateBookings'), ...inRoom, relocations }),
  z.strictObject({ type: z.literal('SwapRooms'), ...ofBooking, override, other: seen }),
  z.strictObject({
    type: z.literal('ChangeBooking'),
    /** The customer's mail address is another than before, so they are sent the booking. No rule reads it. */
    newAddress: z.literal(true).optional(),
    ...ofOccurrences,
    start: instant.optional(),
    end: instant.optional(),
    private: flag,
    override,
    bookedFor: id.nullish(),
    layout: layoutName.nullish(),
    attendees: capacity.nullish(),
    paid: flag,
    toRoomId: id.optional(),
    equipment: equipment.nullish(),
    importance: importance.optional(),
    doNotMove: flag,
    /** Moves a whole event, by each hotel's clocks. */
    shiftMinutes: z.int().min(-MAX_SHIFT).max(MAX_SHIFT).optional(),
    holdUntil: instant.optional(),
    /** The fields that `personal` replaces. */
    replaces: z
      .array(z.enum(['title', 'customer', 'note', 'catering']))
      .max(4)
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
  /** `arrivedAt` is for one that waited at a site that was cut off. */
  z.strictObject({ type: z.literal('CheckIn'), ...ofBooking, arrivedAt: instant.optional() }),
  z.strictObject({ type: z.enum(['EndEarly', 'ReleaseNoShow']), ...ofBooking }),
  z.strictObject({
    type: z.literal('OpenDraft'),
    ...inRoom,
    start: instant,
    end: instant,
    layout: layoutName.optional(),
  }),
  z.strictObject({ type: z.literal('CloseDraft'), roomId: id }),
  /** Records a source that asks for nothing, such as a cancellation that has overtaken its invitation. */
  z.strictObject({ type: z.literal('NoteSource'), roomId: id, source }),
  /** Moves the clock of an idle partition, when a timer of this room is due. */
  z.strictObject({ type: z.literal('Tick'), roomId: id }),
]);
export type BookingRequest = z.infer<typeof bookingRequest>;
