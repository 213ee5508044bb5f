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

  /** By user, for those who have a stream open. It comes to nothing for one who may see none of it. */
  word(event: InboxEvent, subscribers: Subscribers): Map<string, Promise<StreamEvent | undefined>> {
    if (event.type === 'InboxRead') return new Map([[event.userId, Promise.resolve(eventOf('inbox.read', {}))]]);
    const posted = new Map<string, Notification[]>();
    for (const notification of event.notifications) {
      const { channel, to } = notification;
      if (channel !== 'inbox' || !subscribers.withInboxOf(to)) continue;
      if (!posted.get(to)?.push(notification)) posted.set(to, [notification]);
    }
    if (posted.size === 0) return new Map();
    const folded = this.#awaitSteps(event.bookmark.through, [...posted.values()].flat());
    return new Map(Array.from(posted, ([userId, own]) => [userId, folded.then(() => this.#received(userId, own))]));
  }

  async #received(userId: string, notifications: readonly Notification[]): Promise<StreamEvent | undefined> {
    const user = this.directory.state.users.get(userId);
    const contents = user ? await this.notifications.contentsFor(new Viewer(user), notifications) : [];
    const items = contents.slice(-MAX_RECEIVED_ITEMS).map(({ view }) => view);
    return items.length > 0 ? eventOf('inbox.received', { items: items.toReversed() }) : undefined;
  }

  /** A post can arrive before the steps that it points at, which are in other partitions. */
  #awaitSteps(through: readonly number[], notifications: readonly Notification[]): Promise<void> {
    const needed = [...through];
    for (const { events: [partition = 0, number = 0] = [] } of notifications)
      needed[partition] = Math.max(needed[partition] ?? 0, number);
    return this.positions.reach(needed.map((number, partition) => (this.replica.halted.has(partition) ? 0 : number)));
  }
}
