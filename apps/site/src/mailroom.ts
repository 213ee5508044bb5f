import { Carrier } from './deliveries/carrier.js';
import { DeliveriesController } from './deliveries/deliveries.controller.js';
import { DeliveriesProjection } from './deliveries/deliveries.projection.js';
import { Dispatch } from './deliveries/dispatch.js';
import { Outbox } from './deliveries/outbox.js';
import { StandIn } from './deliveries/stand-in.js';
import { InboxController } from './inbox/inbox.controller.js';
import { Inbox } from './inbox/inbox.js';
import { InboxProjection } from './inbox/inbox.projection.js';
import { Invitations } from './mail/invitations.js';
import { Mailer } from './mail/mailer.js';
import { UnsubscribeController } from './mail/unsubscribe.controller.js';
import { Unsubscribing } from './mail/unsubscribing.js';
import { BuildingNews } from './notifications/building-news.js';
import { Notifications } from './notifications/notifications.js';
import { Duties } from './sorting/duties.js';
import { OwnBookings } from './sorting/own-bookings.js';
import { Reminders } from './sorting/reminders.js';
import { RotaView } from './sorting/rota-view.js';
import { Office } from './sorting/shift.js';
import { Sorter } from './sorting/sorter.js';
import { Shelves } from './sorting/sorting-desk.js';
import { Visitors } from './sorting/visitors.js';
import { Addresses } from './subscriptions/addresses.js';
import { MailroomReplies } from './subscriptions/mailroom-replies.js';
import { OwnMailController } from './subscriptions/own-mail.controller.js';
import { SubscriptionsController } from './subscriptions/subscriptions.controller.js';
import { Subscriptions } from './subscriptions/subscriptions.js';
import { Vetting } from './subscriptions/vetting.js';
import { Webhooks } from './webhooks/webhooks.js';

/** The site's part in subscriptions, in the order in which a notification passes through it. */
export const MAILROOM = {
  controllers: [
    SubscriptionsController,
    OwnMailController,
    InboxController,
    DeliveriesController,
    UnsubscribeController,
  ],
  providers: [
    [Vetting, Subscriptions, Addresses, MailroomReplies],
    [RotaView, Sorter, Office, Shelves, OwnBookings, Visitors, Duties, Reminders],
    [Notifications, BuildingNews, InboxProjection, Inbox],
    [DeliveriesProjection, Outbox, Carrier, StandIn, Dispatch, Invitations, Mailer, Webhooks, Unsubscribing],
  ].flat(),
};
