import { Injectable } from '@nestjs/common';
import type { DeliveriesQuery, DeliveryFault, Notification, StatusView } from '@roomlog/contracts';
import { mailerFor } from '@roomlog/domain';
import type { Viewer } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Store } from '../replica/store.js';
import { RotaView } from '../sorting/rota-view.js';
import type { DeliveryRow } from './entities.js';

export interface Delivery extends DeliveryRow {
  /** The site that is to send it. Mail has none while no site has a mail server. */
  readonly home: string | undefined;
}

type Stored = Omit<DeliveryRow, 'notification' | 'fault'> & Record<'notification' | 'fault' | 'home', string | null>;
type Depth = Record<'pending' | 'failed', number> & { oldest: number | null };

const SELECT = `SELECT delivery.*, (SELECT home FROM subscription WHERE id = notification ->> 'subscriptionId') AS home`;
const PENDING = `delivery INDEXED BY delivery_queue WHERE status = 'pending'`;

/** Reads the deliveries. A backlog stays in the file, and costs nothing until its turn. */
@Injectable()
export class Outbox {
  constructor(
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly rota: RotaView,
  ) {}

  /** The first of each queue, oldest first. It leaps from queue to queue, however long they are. */
  heads(): Promise<Delivery[]> {
    return this.#read(
      `WITH RECURSIVE queues (name) AS (
         SELECT min(queue) FROM ${PENDING}
         UNION ALL SELECT (SELECT min(queue) FROM ${PENDING} AND queue > name) FROM queues WHERE name IS NOT NULL)
       ${SELECT} FROM queues CROSS JOIN delivery
       WHERE delivery.id = (SELECT id FROM ${PENDING} AND queue = name ORDER BY turn LIMIT 1) ORDER BY turn`,
    );
  }

  /** As of the last commit, so that it can be told while commits fail. */
  async depth(): Promise<StatusView['outbox']> {
    const [depth] = await this.store.database.read<Depth>(
      `SELECT (SELECT count(*) FROM delivery WHERE status = 'pending') AS pending,
         (SELECT count(*) FROM delivery WHERE status = 'failed') AS failed,
         (SELECT queuedAt FROM delivery WHERE status = 'pending' ORDER BY turn LIMIT 1) AS oldest`,
    );
    const { pending, failed, oldest } = depth as Depth;
    return {
      pending,
      failed,
      oldestSeconds: oldest === null ? 0 : Math.max(0, Math.round((Date.now() - oldest) / 1000)),
    };
  }

  nextIn(queue: string, most: number): Promise<Delivery[]> {
    return this.#read(`${SELECT} FROM ${PENDING} AND queue = ? ORDER BY turn LIMIT ?`, queue, most);
  }

  withIds(ids: readonly string[]): Promise<Delivery[]> {
    return this.#read(`${SELECT} FROM delivery WHERE id IN (SELECT value FROM json_each(?))`, JSON.stringify(ids));
  }

  /** Their own, and all those of the hotels that they administer, newest first. */
  seenBy(
    viewer: Viewer,
    { status, subscriptionId }: DeliveriesQuery,
    before: number,
    most: number,
  ): Promise<Delivery[]> {
    const hotels = viewer.hotelsWhere('administer');
    const atHotels = `OR ?2 = '"all"' OR notification ->> 'hotelId' IN (SELECT value FROM json_each(?2))`;
    return this.#read(
      `${SELECT} FROM delivery WHERE (recipient = ?1 ${hotels.length > 0 ? atHotels : ''}) AND status = ?3 AND turn < ?4
         AND (?5 IS NULL OR notification ->> 'subscriptionId' = ?5) ORDER BY turn DESC LIMIT ?6`,
      viewer.id,
      JSON.stringify(hotels),
      status,
      before,
      subscriptionId ?? null,
      most,
    );
  }

  async #read(sql: string, ...parameters: unknown[]): Promise<Delivery[]> {
    return (await this.store.read<Stored>(sql, parameters)).map((row) => {
      const notification = JSON.parse(row.notification ?? '') as Notification;
      const home = row.home ?? this.directory.state.hotels.get(notification.hotelId)?.site;
      return {
        ...row,
        notification,
        fault: row.fault ? (JSON.parse(row.fault) as DeliveryFault) : undefined,
        home: notification.channel === 'mail' ? mailerFor(this.rota.state, home) : home,
      };
    });
  }
}
