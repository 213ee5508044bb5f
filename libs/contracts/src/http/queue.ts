import { z } from 'zod';
import { customer } from '../booking.js';
import { id } from '../text.js';
import { bookingView, person } from './booking-views.js';
import { pageQuery, time } from './fields.js';
import { eventView } from './gatherings.js';
import { problem } from './problems.js';

/** Requests that wait at one site: in all, and of one user who is not staff. */
export const MAX_QUEUED = 5000;
export const MAX_QUEUED_OF_A_MEMBER = 100;

export const queueQuery = pageQuery.extend({ hotelId: id.optional() });
export type QueueQuery = z.infer<typeof queueQuery>;

/** A request that a site took while it was cut off, and what has become of it. */
export const queueEntry = z.object({
  /** The `requestId` of its 202. */
  id,
  kind: z.enum(['booking', 'any-room', 'event', 'check-in']),
  /** `lost` was refused by the log. `returned` was not sent, or its fate cannot be known. */
  status: z.enum(['queued', 'confirmed', 'lost', 'returned']),
  queuedAt: time,
  queuedBy: person,
  hotelId: id,
  /** What was asked for. Of a series or an event its first date or part, and of any room the best fit. */
  roomId: id,
  start: time,
  end: time,
  title: z.string().nullable(),
  customer: customer.nullable(),
  /** Of a check-in. */
  bookingId: id.optional(),
  /** The body that was sent, until it is confirmed or erased. A check-in has none. */
  typed: z.record(z.string(), z.unknown()).optional(),
  /** While queued: whether it can still be withdrawn, as it has not left this site. */
  withdrawable: z.boolean().optional(),
  /** While queued: why it will probably lose, by what this site knows. */
  warning: problem.optional(),
  /** Why it lost or was returned. Alternatives are those of this moment. */
  problem: problem.optional(),
  /** Once confirmed, one of these. Its own status can be that of a hold, or of a request for approval. */
  booking: bookingView.optional(),
  event: eventView.optional(),
});
export type QueueEntry = z.infer<typeof queueEntry>;

export const leftQueueView = z.object({ status: z.enum(['withdrawn', 'dismissed']) });
export type LeftQueueView = z.infer<typeof leftQueueView>;

export const readyView = z.object({ status: z.literal('ready'), cutOff: z.boolean(), queued: z.int() });
export type ReadyView = z.infer<typeof readyView>;
