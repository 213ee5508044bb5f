import { z } from 'zod';
import { deliveryFault, deliveryStatus, MAX_READ_AT_ONCE, notification, notificationId } from '../log/mailroom.js';
import { channel, channels, subscriptionTerms, topic } from '../subscription.js';
import { id, optionalEmail } from '../text.js';
import { bookingNotice, bookingView } from './booking-views.js';
import { faultView } from './faults.js';
import { visitView } from './visits.js';
import { pageQuery, time } from './fields.js';
import { emailUnconfirmed } from './directory.js';

export const newSubscription = subscriptionTerms.extend({ channels: channels.default(['inbox']) });
export type NewSubscription = z.infer<typeof newSubscription>;

export const subscriptionView = z.object({
  id,
  version: z.int(),
  ...subscriptionTerms.shape,
  channels,
  home: id,
  /** For the Standard Webhooks signature. */
  webhookSecret: z.string().optional(),
  ended: z.enum(['removed', 'done']).optional(),
});
export type SubscriptionView = z.infer<typeof subscriptionView>;

export const subscriptionsQuery = pageQuery.extend({
  topic: z.enum([...topic.options[0].shape.kind.options, 'mine']).optional(),
  topicId: id.optional(),
});
export type SubscriptionsQuery = z.infer<typeof subscriptionsQuery>;

/** A notification, as its recipient may see it at this moment. It has one of `notice`, `booking`, `vacancy`, `visit` and `fault`. */
export const notificationView = z.object({
  id: notificationId,
  kind: notification.shape.kind,
  at: time,
  /** Null for what is about one's own booking. */
  subscription: subscriptionView.pick({ id: true, name: true, topic: true, pattern: true }).nullable(),
  /** The step or, for a pattern, the one that completed it or went unanswered. */
  notice: bookingNotice.optional(),
  /** How many more dates of its series, or parts of its event, took the step with it. */
  more: z.int().optional(),
  /** What a reminder is for. */
  booking: bookingView.optional(),
  vacancy: z.object({ hotelId: id, roomId: id, start: time, end: time }).optional(),
  news: notification.shape.news,
  visit: visitView.optional(),
  fault: faultView.optional(),
});
export type NotificationView = z.infer<typeof notificationView>;

export const inboxItem = notificationView.extend({ read: z.boolean() });
export type InboxItem = z.infer<typeof inboxItem>;

export const inboxQuery = pageQuery.extend({
  unread: z.enum(['true', 'false']).optional(),
  subscriptionId: id.optional(),
});
export type InboxQuery = z.infer<typeof inboxQuery>;

export const unreadView = z.object({
  /** It stops at 1,000. */
  count: z.int(),
  /** By subscription, and under `own` for one's own bookings. */
  counts: z.record(z.string(), z.int()),
  /** Give it to `POST /inbox/read`, to mark all of these and nothing newer. */
  through: z.int(),
});
export type UnreadView = z.infer<typeof unreadView>;

const ids = z.array(notificationId).min(1).max(MAX_READ_AT_ONCE);

export const inboxReading = z
  .strictObject({ ids: ids.optional(), through: z.int().min(0).optional() })
  .refine((body) => (body.ids === undefined) !== (body.through === undefined), 'give either ids or through');
export type InboxReading = z.infer<typeof inboxReading>;

export const deliveriesQuery = pageQuery.extend({
  status: deliveryStatus.default('failed'),
  subscriptionId: id.optional(),
});
export type DeliveriesQuery = z.infer<typeof deliveriesQuery>;

export const deliveryView = z.object({
  id: notificationId,
  channel: channel.exclude(['inbox']),
  status: deliveryStatus,
  kind: notification.shape.kind,
  hotelId: id,
  /** The booking, the visit, the fault or, for a vacancy, the room. */
  about: id,
  /** Null for a booking's customer. */
  user: bookingView.shape.bookedBy,
  /** Only one's own has its name. */
  subscription: z.object({ id, name: z.string().optional() }).nullable(),
  /** The site that is to send it. */
  home: id.nullable(),
  queuedAt: time,
  attempts: z.int(),
  triedAt: time.optional(),
  fault: deliveryFault.optional(),
  nextAttempt: time.optional(),
});
export type DeliveryView = z.infer<typeof deliveryView>;

export const resending = z.strictObject({ ids });
export type Resending = z.infer<typeof resending>;

export const resentView = z.object({ ids: z.array(notificationId) });
export type ResentView = z.infer<typeof resentView>;

export const mailChanges = z.strictObject({ email: optionalEmail, letters: z.boolean() }).partial();
export type MailChanges = z.infer<typeof mailChanges>;

export const mailView = z.object({
  email: z.string(),
  emailUnconfirmed,
  /** Mail about one's own bookings. */
  letters: z.boolean(),
  /** Whether any site has a mail server. */
  available: z.boolean(),
});
export type MailView = z.infer<typeof mailView>;
