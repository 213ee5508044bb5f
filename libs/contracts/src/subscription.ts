import { z } from 'zod';
import { amenities } from './directory.js';
import { filter, filterTime, pattern } from './filter.js';
import { layoutName } from './layouts.js';
import { id, name } from './text.js';

export const MAX_SUBSCRIPTIONS = 1000;
/** Of those. A pattern holds in memory every step that it has seen within its time. */
export const MAX_PATTERNS = 20;

/** A decision number for each partition. */
export const position = z.array(z.int().min(0)).max(1000);

export const topic = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.enum(['hotel', 'room-type', 'room', 'booking']), id }),
  z.strictObject({ kind: z.literal('mine') }),
]);
export type Topic = z.infer<typeof topic>;

/** A search for a free room. */
export const vacancy = z.strictObject({
  start: filterTime,
  end: filterTime,
  hotelId: id.optional(),
  roomId: id.optional(),
  typeId: id.optional(),
  capacity: z.int().min(0).optional(),
  amenities: amenities.optional(),
  layout: layoutName.optional(),
});
export type Vacancy = z.infer<typeof vacancy>;

/** The topic and the filter hold for every event of a pattern too. A vacancy stands alone. */
export const interest = z.strictObject({ topic, filter, pattern, vacancy }).partial();
export type Interest = z.infer<typeof interest>;

export const channel = z.enum(['inbox', 'mail', 'webhook']);
export type Channel = z.infer<typeof channel>;
export const channels = z.array(channel).max(3);

/** What is kept in the vault: a filter can name a customer, and a URL can hold a key. */
export const subscriptionTerms = interest.extend({
  name: name.optional(),
  webhookUrl: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
    .max(2000)
    .optional(),
});
export type SubscriptionTerms = z.infer<typeof subscriptionTerms>;

/** A subscription as the log knows it. */
export const subscription = z.strictObject({
  id,
  userId: id,
  version: z.int(),
  /** With none, it is paused. */
  channels,
  isPattern: z.literal(true).optional(),
  /** The site that delivers its mail and its webhooks. */
  home: id,
  /** The vault value that holds its terms. */
  value: id,
  /** It is for the decisions after these. */
  after: position,
  /** Counts its webhook's secrets, which are derived from the log's key. */
  secret: z.int(),
  /** `removed` by its user, or `done`: a vacancy was found, or its time has passed. */
  ended: z.enum(['removed', 'done']).optional(),
});
export type Subscription = z.infer<typeof subscription>;
