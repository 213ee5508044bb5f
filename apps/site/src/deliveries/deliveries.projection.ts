import { Injectable } from '@nestjs/common';
import type { Decision, MailroomEvent, Notification } from '@roomlog/contracts';
import { isMailroomEvent } from '@roomlog/domain';
import { idOf } from '../notifications/notification-id.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { DeliveryRow } from './entities.js';

/** More than fit in a post. */
const TURNS_IN_A_POST = 10_000;

@Injectable()
export class DeliveriesProjection implements Projection {
  /** Rises whenever there may be something else to send, or for another site to. */
  changes = 0;

  constructor(
    replica: Replica,
    private readonly store: Store,
  ) {
    replica.project(this);
  }

  fold({ decision, events }: Folded): void {
    for (const event of events) {
      if ('booking' in event || !isMailroomEvent(event)) continue;
      if (event.type === 'NotificationsPosted') this.#queue(event.notifications, decision);
      else if (this.#update(event, decision)) this.changes += 1;
    }
  }

  #queue(notifications: readonly Notification[], { n, at: queuedAt }: Decision): void {
    for (const [index, notification] of notifications.entries()) {
      const { to: recipient, channel, subscriptionId = recipient } = notification;
      if (channel === 'inbox') continue;
      const place = { queue: channel === 'webhook' ? subscriptionId : recipient, turn: n * TURNS_IN_A_POST + index };
      const row = { id: idOf(notification), ...place, recipient, notification, queuedAt, attempts: 0, due: 0 };
      this.store.put(DeliveryRow, { ...row, status: 'pending' }, 'IGNORE');
      this.changes += 1;
    }
  }

  #update(event: MailroomEvent, { at }: Decision): boolean {
    const { store } = this;
    if (event.type === 'AttemptsReported') {
      // A site that was replaced may still report. What has arrived stays so.
      store.update(
        `UPDATE delivery SET status = value ->> 'status', due = coalesce(value ->> 'due', 0), fault = value -> 'fault',
           attempts = attempts + (value ->> 'status' <> 'dropped'), triedAt = ?2
         FROM json_each(?1) WHERE delivery.id = value ->> 'id' AND status <> 'delivered'`,
        JSON.stringify(event.attempts),
        at,
      );
    } else if (event.type === 'DeliveriesRequeued') {
      store.update(
        `UPDATE delivery SET status = 'pending', due = 0, attempts = 0, queuedAt = ?2
         WHERE id IN (SELECT value FROM json_each(?1)) AND +status IN ('pending', 'failed')`,
        JSON.stringify(event.ids),
        at,
      );
    } else if (event.type === 'SubscriptionChanged' || event.type === 'SubscriptionEnded') {
      // A corrected URL is tried at once.
      store.update(
        `UPDATE delivery SET due = 0 WHERE queue = ? AND status = 'pending' AND due > 0`,
        event.subscription.id,
      );
    } else {
      return event.type === 'MailAnnounced' || event.type === 'SiteReplaced';
    }
    return true;
  }
}
