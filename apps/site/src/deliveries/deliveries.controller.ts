import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import {
  deliveriesQuery,
  deliveryView,
  pageOf,
  resending,
  resentView,
  type DeliveriesQuery,
  type DeliveryView,
  type Page,
  type Resending,
} from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Gives, Writes } from '../http/openapi.js';
import { cursorAt, startKeyIn } from '../http/paging.js';
import { Problem } from '../http/problem.js';
import { Desk } from '../requests/desk.js';
import type { AnswerBody } from '../requests/replies.js';
import { isGuest } from '../subscriptions/addresses.js';
import { Subscriptions } from '../subscriptions/subscriptions.js';
import { formatTime } from '../time/hotel-time.js';
import { Outbox, type Delivery } from './outbox.js';

@Controller('deliveries')
export class DeliveriesController {
  constructor(
    private readonly desk: Desk,
    private readonly directory: DirectoryView,
    private readonly outbox: Outbox,
    private readonly subscriptions: Subscriptions,
  ) {}

  @Get()
  @Access('signed-in')
  @Gives("One's own mail and webhook calls, and for an admin all of their hotels', newest first", pageOf(deliveryView))
  async listDeliveries(
    @TheCall() { caller }: Call,
    @Query({ schema: deliveriesQuery }) query: DeliveriesQuery,
  ): Promise<Page<DeliveryView>> {
    const before = startKeyIn(query)?.start ?? Number.MAX_SAFE_INTEGER;
    const found = await this.outbox.seenBy(caller, query, before, query.limit + 1);
    const items = found.slice(0, query.limit);
    const own = items.flatMap(({ notification: { to, subscriptionId } }) => (to === caller.id && subscriptionId) || []);
    const names = new Map((await this.subscriptions.withIds(own)).map(({ id, terms }) => [id, terms.name]));
    const last = found.length > query.limit ? items.at(-1) : undefined;
    return {
      items: items.map((each) => this.#viewOf(each, names)),
      next: last ? cursorAt({ start: last.turn, id: last.id }) : null,
    };
  }

  @Post('retry')
  @Access('signed-in')
  @Writes('Send failed deliveries again, or try waiting ones now. Others stay as they are', resentView)
  async sendAgain(@TheCall() call: Call, @Body({ schema: resending }) { ids }: Resending): Promise<AnswerBody> {
    const { caller } = call;
    const found = await this.outbox.withIds(ids);
    const allowed = found.filter(
      ({ notification: { to, hotelId } }) => to === caller.id || caller.may('administer', hotelId),
    );
    const known = new Set(allowed.map(({ id }) => id));
    const unknown = ids.find((id) => !known.has(id));
    if (unknown) throw new Problem(404, 'delivery-not-found', `There is no delivery "${unknown}".`);
    return this.desk.ask(call, { type: 'SendAgain', ids });
  }

  #viewOf(delivery: Delivery, names: ReadonlyMap<string, string | undefined>): DeliveryView {
    const { id, status, attempts, queuedAt, triedAt, due, fault, home = null } = delivery;
    const { to, channel, kind, hotelId, about, subscriptionId } = delivery.notification;
    const timeOf = (instant: number): string => formatTime(instant, this.directory.zoneOf(hotelId));
    return {
      id,
      channel: channel === 'mail' ? 'mail' : 'webhook',
      status,
      kind,
      hotelId,
      about,
      user: isGuest(to) ? null : this.directory.nameOf(to),
      subscription: subscriptionId ? { id: subscriptionId, name: names.get(subscriptionId) } : null,
      home,
      queuedAt: timeOf(queuedAt),
      attempts,
      triedAt: triedAt ? timeOf(triedAt) : undefined,
      fault,
      nextAttempt: status === 'pending' && due > 0 ? timeOf(due) : undefined,
    };
  }
}
