import type { BookingNotice, Customer, Notification, NotificationView } from '@roomlog/contracts';
import type { Subscribed } from '../subscriptions/subscriptions.js';

/** What a notification tells its recipient, as far as they may see it at this moment. */
export interface Contents {
  readonly notification: Notification;
  readonly view: NotificationView;
  /** `view.notice`, and those of the other dates that took the step with it. */
  readonly notices: readonly BookingNotice[];
  readonly subscription?: Subscribed;
  /** For a customer's mail: the booking's customer of today. */
  readonly customer?: Customer;
}
