import { z } from 'zod';
import { id } from '../text.js';
import { time } from './fields.js';

export const slotView = z.object({ bookingId: id, start: time, end: time });
export type SlotView = z.infer<typeof slotView>;

/** Another room at the time that was asked for, or the same room at another time. */
export const alternative = z.object({
  kind: z.enum(['other-room', 'other-time']),
  roomId: id,
  roomName: z.string(),
  capacity: z.int(),
  start: time,
  end: time,
});
export type Alternative = z.infer<typeof alternative>;

/** One date, and the rule that stands in its way. */
export const blockedDate = z.object({
  start: time,
  end: time,
  roomId: id,
  /** In an event, a swap or a relocation. A new event's parts count from 1, after the dash. */
  bookingId: id.optional(),
  code: z.string(),
  detail: z.string(),
  clash: slotView.optional(),
  overridable: z.boolean().optional(),
});
export type BlockedDate = z.infer<typeof blockedDate>;

/** RFC 9457, with a stable `code`. */
export const problem = z.object({
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
  clash: slotView.optional(),
  alternatives: z.array(alternative).optional(),
  /** A manager may send it again with `overrideReason`. */
  overridable: z.boolean().optional(),
  /** For a series, an event, a swap or a relocation: the first of the `count` dates that are refused. */
  dates: z.array(blockedDate).optional(),
  bookings: z.array(slotView).optional(),
  count: z.int().optional(),
  version: z.int().optional(),
  /** For a file that cannot be imported: the option that would settle it, and what was found of its table. */
  option: z.string().optional(),
  columns: z.array(z.string()).optional(),
  mapping: z.record(z.string(), z.string()).optional(),
  sheets: z.array(z.string()).optional(),
});
export type ProblemView = z.infer<typeof problem>;

/** The body of a 202. */
export const undecidedView = z.object({ status: z.literal('undecided'), requestId: id, statusUrl: z.string() });
export type UndecidedView = z.infer<typeof undecidedView>;

/** The body of a 202 from a site that is cut off. Nothing is confirmed, and the warning says why it will probably lose. */
export const queuedView = undecidedView.extend({ status: z.literal('queued'), warning: problem.optional() });
export type QueuedView = z.infer<typeof queuedView>;
