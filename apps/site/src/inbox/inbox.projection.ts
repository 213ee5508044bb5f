import { Injectable } from '@nestjs/common';
import { idOf } from '../notifications/notification-id.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { InboxMarkRow, InboxReadRow, InboxRow } from './entities.js';

@Injectable()
export class InboxProjection implements Projection {
  constructor(
    replica: Replica,
    private readonly store: Store,
  ) {
    replica.project(this);
  }

  fold({ decision: { n: posted }, events }: Folded): void {
    for (const event of events) {
      if (event.type === 'NotificationsPosted') {
        for (const notification of event.notifications) {
          const { to: userId, at, channel } = notification;
          if (channel === 'inbox')
            this.store.put(InboxRow, { userId, at, id: idOf(notification), posted, notification }, 'IGNORE');
        }
      } else if (event.type === 'InboxRead') {
        const { userId, ids = [], through } = event;
        for (const id of ids) this.store.put(InboxReadRow, { userId, id });
        if (through) this.store.put(InboxMarkRow, { userId, through });
      }
    }
  }
}
