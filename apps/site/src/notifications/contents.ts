import type { BookingNotice, Customer, Notification, NotificationView } from '@roomlog/contracts';
import type { Viewer } from '../access/caller.js';
import type { Subscribed } from '../subscriptions/subscriptions.js';

/** A booking's customer has no account, and nor has a visitor. */
export type Reader = Viewer | 'customer';

/** What a notification tells its recipient, as far as they may see it at this moment. */
export interface Contents {
  readonly notification: Notification;
  readonly view: NotificationView;
  /** `view.notice`, and those of the other dates that took the step with it. */
  readonly notices: readonly BookingNotice[];
  readonly subscription?: Subscribed;
  /** For a customer's mail: the booking's customer of today, or the visitor. */
  readonly customer?: Customer;
  /** For a visitor's: the title of their meeting. */
  readonly meeting?: string;
}
