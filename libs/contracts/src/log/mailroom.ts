import { z } from 'zod';
import { SIGHTS } from '../filter-fields.js';
import { instant } from '../period.js';
import { channel, channels, position, subscription } from '../subscription.js';
import { id } from '../text.js';

export const MAX_READ_AT_ONCE = 1000;

/** The same at every site, and in every attempt. */
export const notificationId = z.string().regex(/^[\w-]{1,96}$/, 'must be the id of a notification');

/** One thing to tell one recipient, by one channel. It only points at what happened, so it holds nothing personal. */
export const notification = z.strictObject({
  /** A user, or the keyed hash of a customer's address. */
  to: id,
  channel,
  /** Without one, it is about the recipient's own booking. */
  subscriptionId: id.optional(),
  kind: z.enum(['step', 'pattern', 'vacancy', 'reminder', 'visit', 'fault']),
  /** Of a visit or a fault. */
  news: z.enum(['invited', 'moved', 'due', 'called-off', 'arrived', 'severe', 'assigned', 'fixed']).optional(),
  at: instant,
  hotelId: id,
  /** The first booking that it is about, the visit, the fault or, for a vacancy, the room. */
  about: id,
  /** For a step or a pattern: a partition, a decision, and then the indexes of its events that are meant. */
  events: z.array(z.int().min(0)).min(3).optional(),
  /** How much of the booking the recipient must still see, if that is more than the slot. */
  needs: z.enum(SIGHTS).optional(),
});
export type Notification = z.infer<typeof notification>;

/** How far the sorting of decisions into notifications has come. */
export const bookmark = z.strictObject({
  through: position,
  /** Every partition's clock had reached this, so patterns are settled up to it. */
  clock: instant,
  /** The reminders that were due by then are posted. */
  reminded: instant,
  /** When there is next something to do without any decision. */
  wake: instant.optional(),
});
export type Bookmark = z.infer<typeof bookmark>;

/** Only codes, as a server's own words can quote an address. */
export const deliveryFault = z.strictObject({
  code: z.enum(['refused', 'timeout', 'unreachable', 'tls', 'address-not-allowed', 'not-set-up']),
  /** Of HTTP or SMTP. */
  status: z.int().optional(),
});
export type DeliveryFault = z.infer<typeof deliveryFault>;

export const deliveryStatus = z.enum(['pending', 'delivered', 'failed', 'dropped']);
export type DeliveryStatus = z.infer<typeof deliveryStatus>;

/** How an attempt ended. One that is still `pending` is tried again at `due`. */
export const attempt = z.strictObject({
  id: notificationId,
  status: deliveryStatus,
  fault: deliveryFault.optional(),
  due: instant.optional(),
});
export type Attempt = z.infer<typeof attempt>;

const { isPattern } = subscription.shape;
const posting = { bookmark, notifications: z.array(notification) };
const notificationIds = z.array(notificationId).min(1).max(MAX_READ_AT_ONCE);
const reading = { userId: id, ids: notificationIds.optional(), through: z.int().min(0).optional() };

/** Keyed by `directory`. */
export const mailroomRequests = [
  z.strictObject({ type: z.literal('Subscribe'), userId: id, channels, isPattern, after: position }),
  /** Without `after` it goes on from where it was, which suits a change that leaves its interest alone. */
  z.strictObject({
    type: z.literal('ChangeSubscription'),
    subscriptionId: id,
    ifVersion: z.int().optional(),
    channels,
    isPattern,
    after: position.optional(),
  }),
  z.strictObject({ type: z.literal('SwitchChannel'), subscriptionId: id, channel, on: z.boolean() }),
  z.strictObject({ type: z.enum(['RenewWebhookSecret', 'Unsubscribe']), subscriptionId: id }),
  /** Whether someone gets mail about their own bookings. */
  z.strictObject({ type: z.literal('SwitchLetters'), recipient: id, on: z.boolean() }),
  /** `through` is the decision of a post: everything up to it is read. */
  z.strictObject({ type: z.literal('ReadInbox'), ...reading }),
  z.strictObject({ type: z.literal('SendAgain'), ids: notificationIds }),

  // Sites send the rest by themselves.
  /** `follows` is the decision of the last post, or 0. `done` are the vacancy searches that are over. */
  z.strictObject({
    type: z.literal('PostNotifications'),
    follows: z.int(),
    ...posting,
    done: z.array(z.strictObject({ id, version: z.int() })).optional(),
  }),
  z.strictObject({ type: z.literal('ReportAttempts'), attempts: z.array(attempt) }),
  z.strictObject({ type: z.literal('AnnounceMail'), sends: z.boolean() }),
  /** `heardIn` is the decision in which that site was last heard from, or 0. */
  z.strictObject({ type: z.literal('StandIn'), lost: id, heardIn: z.int() }),
] as const;
export const mailroomRequest = z.discriminatedUnion('type', mailroomRequests);
export type MailroomRequest = z.infer<typeof mailroomRequest>;

export const mailroomEvent = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['Subscribed', 'SubscriptionChanged', 'SubscriptionEnded']), subscription }),
  z.strictObject({ type: z.literal('LettersSwitched'), recipient: id, on: z.boolean() }),
  z.strictObject({ type: z.literal('InboxRead'), ...reading }),
  z.strictObject({ type: z.literal('DeliveriesRequeued'), ids: notificationIds }),
  z.strictObject({ type: z.literal('NotificationsPosted'), site: id, ...posting }),
  z.strictObject({ type: z.literal('AttemptsReported'), site: id, attempts: z.array(attempt) }),
  z.strictObject({ type: z.literal('MailAnnounced'), site: id, sends: z.boolean() }),
  /** Every subscription that had `lost` as its home now has `site`. */
  z.strictObject({ type: z.literal('SiteReplaced'), site: id, lost: id }),
]);
export type MailroomEvent = z.infer<typeof mailroomEvent>;
