import { Injectable } from '@nestjs/common';
import {
  LAST_INSTANT,
  type InboxItem,
  type InboxQuery,
  type Notification,
  type Page,
  type UnreadView,
} from '@roomlog/contracts';
import { DAY } from '@roomlog/domain';
import type { Viewer } from '../access/caller.js';
import { isAtLeast, sightOf } from '../access/privacy.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { cursorAt, startKeyIn, type StartKey } from '../http/paging.js';
import { Notifications } from '../notifications/notifications.js';
import { Store } from '../replica/store.js';
import { RotaView } from '../sorting/rota-view.js';

/** Older items count as read. */
const FRESH_FOR = 90 * DAY;
const MOST_COUNTED = 1000;
const NEWEST: StartKey = { start: LAST_INSTANT, id: '' };

const UNREAD = `at > ?2 AND posted > (SELECT coalesce(max(through), 0) FROM inboxMark WHERE userId = ?1)
  AND NOT EXISTS (SELECT 1 FROM inboxRead WHERE userId = ?1 AND id = inbox.id)`;

interface Stored extends StartKey {
  readonly notification: Notification;
  readonly read: boolean;
}

type Wanted = Pick<InboxQuery, 'unread' | 'subscriptionId'>;

@Injectable()
export class Inbox {
  constructor(
    private readonly store: Store,
    private readonly rota: RotaView,
    private readonly bookings: BookingQueries,
    private readonly notifications: Notifications,
  ) {}

  async page(viewer: Viewer, query: InboxQuery): Promise<Page<InboxItem>> {
    const found = await this.#visible(viewer, query, query.limit + 1, startKeyIn(query));
    const shown = new Map(found.slice(0, query.limit).map((stored) => [stored.notification, stored]));
    const contents = await this.notifications.contentsFor(viewer, [...shown.keys()]);
    const last = found.length > query.limit ? found[query.limit - 1] : undefined;
    return {
      items: contents.map(({ view, notification }) => ({ ...view, read: shown.get(notification)?.read ?? false })),
      next: last ? cursorAt(last) : null,
    };
  }

  async unread(viewer: Viewer): Promise<UnreadView> {
    const through = this.rota.state.post?.decision ?? 0;
    const found = await this.#visible(viewer, { unread: 'true' }, MOST_COUNTED);
    const counts: UnreadView['counts'] = {};
    for (const { notification } of found) {
      const { subscriptionId = 'own' } = notification;
      counts[subscriptionId] = (counts[subscriptionId] ?? 0) + 1;
    }
    return { count: found.length, counts, through };
  }

  /** A count or a cursor must not give away what its items would hide. */
  async #visible(viewer: Viewer, wanted: Wanted, most: number, from = NEWEST): Promise<Stored[]> {
    const found: Stored[] = [];
    for (let before: StartKey | undefined = from; before && found.length < most;) {
      const stored = await this.#read(viewer, wanted, most, before);
      const ids = stored.flatMap(({ notification: { needs, about } }) => (needs ? about : []));
      const bookings = ids.length > 0 ? await this.bookings.withIds(ids) : [];
      const sights = new Map(bookings.map((booking) => [booking.id, sightOf(viewer, booking)]));
      found.push(
        ...stored.filter(
          ({ notification: { needs, about } }) => !needs || isAtLeast(sights.get(about) ?? 'nothing', needs),
        ),
      );
      before = stored[most - 1];
    }
    return found.slice(0, most);
  }

  async #read(viewer: Viewer, { unread, subscriptionId }: Wanted, most: number, before: StartKey): Promise<Stored[]> {
    const hotels = viewer.hotelsWhere('view');
    const rows = await this.store.read<StartKey & { notification: string; unread: number }>(
      `SELECT at AS start, id, notification, ${UNREAD} AS unread FROM inbox
       WHERE userId = ?1 AND (at, id) < (?3, ?4) ${unread ? `AND ${unread === 'true' ? UNREAD : `NOT (${UNREAD})`}` : ''}
         AND (?5 IS NULL OR notification ->> 'hotelId' IN (SELECT value FROM json_each(?5)))
         AND (?6 IS NULL OR coalesce(notification ->> 'subscriptionId', 'own') = ?6)
       ORDER BY at DESC, id DESC LIMIT ?7`,
      [
        viewer.id,
        Date.now() - FRESH_FOR,
        before.start,
        before.id,
        hotels === 'all' ? null : JSON.stringify(hotels),
        subscriptionId ?? null,
        most,
      ],
    );
    return rows.map((row) => ({
      ...row,
      notification: JSON.parse(row.notification) as Notification,
      read: !row.unread,
    }));
  }
}
