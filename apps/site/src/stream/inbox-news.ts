import { Injectable } from '@nestjs/common';
import { MAX_RECEIVED_ITEMS, type InboxEvents, type Notification } from '@roomlog/contracts';
import type { StreamEvent } from '@roomlog/streaming';
import { Viewer } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Notifications } from '../notifications/notifications.js';
import { Positions } from '../replica/positions.js';
import { Replica } from '../replica/replica.js';
import type { InboxEvent } from './dispatch.js';
import type { Subscribers } from './subscriber.js';

const eventOf = <Type extends keyof InboxEvents>(type: Type, data: InboxEvents[Type]): StreamEvent => ({
  type,
  json: JSON.stringify(data),
});

/** Words what happens to inboxes, for the streams that carry them. */
@Injectable()
export class InboxNews {
  constructor(
    private readonly replica: Replica,
    private readonly positions: Positions,
    private readonly directory: DirectoryView,
    private readonly notifications: Notifications,
  ) {}

  /** By user, for those who have a stream open. */
  async word(event: InboxEvent, subscribers: Subscribers): Promise<Map<string, StreamEvent>> {
    if (event.type === 'InboxRead') return new Map([[event.userId, eventOf('inbox.read', {})]]);
    const posted = new Map<string, Notification[]>();
    for (const notification of event.notifications) {
      const { channel, to } = notification;
      if (channel !== 'inbox' || !subscribers.withInboxOf(to)) continue;
      if (!posted.get(to)?.push(notification)) posted.set(to, [notification]);
    }
    if (posted.size > 0) await this.#awaitSteps(event.bookmark.through, [...posted.values()].flat());

    const worded = new Map<string, StreamEvent>();
    const wordFor = async ([userId, notifications]: [string, Notification[]]): Promise<void> => {
      const user = this.directory.state.users.get(userId);
      const contents = user ? await this.notifications.contentsFor(new Viewer(user), notifications) : [];
      const items = contents.slice(-MAX_RECEIVED_ITEMS).map(({ view }) => view);
      if (items.length > 0) worded.set(userId, eventOf('inbox.received', { items: items.toReversed() }));
    };
    await Promise.all(Array.from(posted, wordFor));
    return worded;
  }

  /** A post can arrive before the steps that it points at, which are in other partitions. */
  #awaitSteps(through: readonly number[], notifications: readonly Notification[]): Promise<void> {
    const needed = [...through];
    for (const { events: [partition = 0, number = 0] = [] } of notifications)
      needed[partition] = Math.max(needed[partition] ?? 0, number);
    return this.positions.reach(needed.map((number, partition) => (this.replica.halted.has(partition) ? 0 : number)));
  }
}
