import { z } from 'zod';
import { WEEKDAYS } from './defaults.js';
import { id, line } from './text.js';

export type Weekday = (typeof WEEKDAYS)[number];

const clock = z.string().regex(/^(([01]\d|2[0-3]):[0-5]\d|24:00)$/, 'must be a time of day, such as 08:30');

/** One that does not end after its start runs into the next day. */
const opening = z.strictObject({ days: z.array(z.enum(WEEKDAYS)).min(1).max(7), from: clock, to: clock });
export type Opening = z.infer<typeof opening>;

const localTime = z.union([z.iso.date(), z.iso.datetime({ local: true, precision: -1 }).regex(/\d$/)], {
  error: "must be a date, or the hotel's time without an offset, such as 2031-12-24T14:00",
});

const withClock = (time: string): string => time.padEnd(16, 'T00:00'.slice(0, 16 - time.length));

/** In the hotel's wall-clock time. A bare date is the start of that day. */
const closure = z
  .strictObject({ name: line(60), start: localTime, end: localTime, yearly: z.boolean().optional() })
  .refine(({ start, end }) => withClock(end) > withClock(start), {
    path: ['end'],
    message: 'must be after the start: a whole day ends at the start of the next',
  })
  .refine(
    ({ start, end, yearly }) => !yearly || end.slice(0, 10) <= `${Number(start.slice(0, 4)) + 1}${start.slice(4, 10)}`,
    {
      path: ['end'],
      message: 'must be within a year of the start, as the closure repeats every year',
    },
  );
export type Closure = z.infer<typeof closure>;

export const MAX_CLOSURES = 100;

const YEAR_IN_MINUTES = 366 * 24 * 60;

/** "none" lets a room lift its hotel's limit. */
const limit = (most: number): z.ZodUnion<[z.ZodInt, z.ZodLiteral<'none'>]> =>
  z.union([z.int().min(0).max(most), z.literal('none')], { error: `must be a whole number up to ${most}, or "none"` });
const length = (most: number): ReturnType<typeof limit> => limit(most).refine((value) => value !== 0, 'must not be 0');

/** How a booker stands at a hotel. An admin stands as a manager. */
export const standing = z.enum(['member', 'desk', 'manager']);
export type Standing = z.infer<typeof standing>;

const fields = z.strictObject({
  openingHours: z.union([z.array(opening).min(1).max(21), z.literal('always')]),
  /** A room's are added to its hotel's. */
  closures: z.array(closure).max(MAX_CLOSURES),
  ignoresHotelClosures: z.boolean(),
  shortestMinutes: length(YEAR_IN_MINUTES),
  longestMinutes: length(YEAR_IN_MINUTES),
  noticeMinutes: limit(YEAR_IN_MINUTES),
  /** In calendar days: with 0, only today can be booked. */
  horizonDays: limit(3660),
  cancellationMinutes: limit(YEAR_IN_MINUTES),
  /** The least standing that may book. */
  bookableBy: standing,
  /** Users who may book whatever their standing. */
  namedBookers: z.array(id).max(100),
  /** For each member, over all of the hotel's rooms. A week begins on Monday. */
  bookingsPerDay: length(1000),
  minutesPerWeek: length(YEAR_IN_MINUTES),
  approval: z.boolean(),
  /** After the start. A booking that is not checked in by then is released. */
  checkInMinutes: length(24 * 60),
  /** How long a freed slot is held for the first on the waitlist. */
  offerMinutes: z
    .int()
    .min(1)
    .max(30 * 24 * 60),
});

/** What holds in a room, with nothing left out. */
export const policyInForce = fields;
export type PolicyInForce = z.infer<typeof fields>;

/** A room's fields override its hotel's, one by one. */
export const policy = fields.partial();
export type Policy = z.infer<typeof policy>;

type Nullable<Shape extends z.ZodRawShape> = { [Field in keyof Shape]: z.ZodNullable<Shape[Field]> };

/** A field that is left out stays as it is, and null unsets it. */
export const policyChanges = z
  .strictObject(
    Object.fromEntries(Object.entries(fields.shape).map(([field, schema]) => [field, schema.nullable()])) as Nullable<
      typeof fields.shape
    >,
  )
  .partial();
export type PolicyChanges = z.infer<typeof policyChanges>;

/** The rules that a manager may override. */
export const OVERRIDABLE_RULES = [
  'not-allowed-to-book',
  'too-late-to-cancel',
  'too-many-people',
  'too-short',
  'longer-than-allowed',
  'too-little-notice',
  'too-far-ahead',
  'closed',
  'outside-opening-hours',
  'daily-limit',
  'weekly-limit',
] as const;
export const overridableRule = z.enum(OVERRIDABLE_RULES);
export type OverridableRule = z.infer<typeof overridableRule>;
