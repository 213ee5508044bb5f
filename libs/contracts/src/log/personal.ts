import { z } from 'zod';
import { customer, note, reason, title } from '../booking.js';
import { MAX_PARTS } from '../gathering.js';
import { subscriptionTerms } from '../subscription.js';
import { line, name, optionalEmail } from '../text.js';
import { visitor } from '../visit.js';

/** What a command keeps out of `events`. The aggregator moves it to the vault, and no rule reads it. */
export const personal = z
  .strictObject({
    title,
    customer: customer.nullable(),
    /** Of an event's parts, in order. An empty one has the event's. */
    titles: z.array(title.or(z.literal(''))).max(MAX_PARTS),
    note,
    catering: note,
    /** For an override or a relocation, or for declining a request. */
    reason,
    visitor,
    username: line(100),
    name,
    email: optionalEmail,
    subscription: subscriptionTerms,
    passwordHash: line(500),
    tokenKey: line(100),
    usernameKey: line(100),
    /** WebP. A photo can show people. */
    photo: z.base64().min(1),
  })
  .partial();
export type Personal = z.infer<typeof personal>;

/** Raise it only together with `DECISION_FORMAT`: under a decision that can be read, a newer value counts as garbage. */
export const VALUE_FORMAT = 1;

export const vaultValue = z.strictObject({ v: z.literal(VALUE_FORMAT), personal });
export type VaultValue = z.infer<typeof vaultValue>;

/**
 * What stands in the vault in place of an erased value. A tombstone would expire, and a slow site would miss it. It is no
 * longer than any value, so it can be written right over one, with spaces after it.
 */
export const ERASURE_MARKER = `{"v":${VALUE_FORMAT},"erased":true}`;

/**
 * What stands in a replica, or a backup, for a value that the vault has lost. Unlike the marker it erases nothing, and
 * displaces nothing, so whoever still has the value keeps it.
 */
export const LOSS_NOTE = `{"v":${VALUE_FORMAT},"lost":true}`;
