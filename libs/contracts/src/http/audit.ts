import { z } from 'zod';
import { timeZone } from '../directory.js';
import { id } from '../text.js';
import { person } from './booking-views.js';
import { separator } from './exports.js';
import { pageQuery, time } from './fields.js';

/** What people do, and what befalls their bookings. */
const MAIN_KINDS = ['bookings', 'rooms', 'users', 'subscriptions', 'visits', 'faults', 'erasures', 'log'] as const;
/** These are left out unless they are asked for. */
export const BACKGROUND_KINDS = ['drafts', 'mailroom', 'plumbing'] as const;

export const auditKind = z.enum([...MAIN_KINDS, ...BACKGROUND_KINDS]);
export type AuditKind = z.infer<typeof auditKind>;

export const auditFilters = z.strictObject({
  bookingId: id
    .optional()
    .meta({ description: 'A booking, or a whole series or event. With the requests that it beat.' }),
  roomId: id.optional(),
  hotelId: id.optional(),
  userId: id.optional().meta({ description: 'What they asked for, and changes to their account.' }),
  site: id.optional(),
  outcome: z.enum(['accepted', 'refused']).optional(),
  kind: z.enum([...auditKind.options, 'all']).optional(),
  from: time.optional(),
  to: time.optional().meta({ description: 'The first moment that is left out.' }),
  timeZone: timeZone.optional().meta({
    description: "For times without an offset, and entries of no hotel. By default the hotel's in question, or UTC.",
  }),
});
export type AuditFilters = z.infer<typeof auditFilters>;

export const auditQuery = auditFilters.extend(pageQuery.shape);
export type AuditQuery = z.infer<typeof auditQuery>;

export const auditExportQuery = auditFilters.extend({
  format: z.enum(['csv', 'xlsx', 'jsonl']).default('csv'),
  separator: separator.optional(),
});
export type AuditExportQuery = z.infer<typeof auditExportQuery>;

export const auditPeopleQuery = z.strictObject({ q: z.string().max(200).default('') });
export type AuditPeopleQuery = z.infer<typeof auditPeopleQuery>;

/** Stands for a value that was erased, that the reader may not see, or that nobody may. */
const withheld = z.object({ withheld: z.enum(['erased', 'hidden', 'secret']) });
export type Withheld = z.infer<typeof withheld>;

const fieldValue = z.unknown().meta({ description: 'Any JSON, null if it was not set, or `{withheld}`.' });

const auditChange = z.object({
  field: z.string().meta({ example: 'policy.noticeMinutes' }),
  before: fieldValue,
  after: fieldValue,
});
export type AuditChange = z.infer<typeof auditChange>;

const auditSubject = z.object({
  subject: z.enum([
    'booking',
    'series',
    'event',
    'room',
    'room-type',
    'hotel',
    'user',
    'subscription',
    'feed',
    'floor',
    'screen',
    'visit',
    'fault',
    'log',
  ]),
  id: id.optional().meta({ description: 'A booking that was refused has none.' }),
  name: z.union([z.string(), withheld]).optional().meta({ description: 'For a booking, its title.' }),
  customer: fieldValue.optional(),
  hotelId: id.optional(),
  roomId: id.optional(),
  start: time.optional(),
  end: time.optional(),
  step: z.string().optional().meta({ description: 'What happened to it, if anything.', example: 'BookingChanged' }),
  changes: z.array(auditChange),
});
export type AuditSubject = z.infer<typeof auditSubject>;

const auditWinner = z.object({
  entryId: z.string(),
  id: id.meta({ description: 'The booking that had the slot, or what had been changed.' }),
  step: z.string(),
  actor: person.nullable(),
  site: id.nullable(),
  askedAt: time,
  byMilliseconds: z.int().meta({
    description: 'How much sooner it reached the log. Below 0 if it came later, but reached the room first.',
  }),
});
export type AuditWinner = z.infer<typeof auditWinner>;

export const auditEntry = z.object({
  id: z.string().meta({ description: 'The partition and the number of its decision.', example: '2/17' }),
  at: time,
  askedAt: time.meta({ description: 'Before `at`, if it had to wait for other partitions.' }),
  kind: auditKind,
  action: z.string().meta({ description: 'The request, or what happened by itself.', example: 'BookRoom' }),
  outcome: z.enum(['accepted', 'refused', 'pending', 'duplicate']),
  actor: person.nullable().meta({ description: 'Null if it happened by itself, or the booking is private.' }),
  site: id.nullable(),
  refusal: z.string().optional().meta({ example: 'room-taken' }),
  beatenBy: z.array(auditWinner),
  reason: z.union([z.string(), withheld]).optional().meta({ description: 'As it was typed.' }),
  erasure: z.object({ cause: z.string(), values: z.int() }).optional(),
  subjects: z.array(auditSubject),
  moreSubjects: z.int().optional().meta({ description: 'How many a page leaves out. An export has them all.' }),
});
export type AuditEntry = z.infer<typeof auditEntry>;
