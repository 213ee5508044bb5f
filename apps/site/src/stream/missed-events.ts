import { Injectable } from '@nestjs/common';
import type { Decision } from '@roomlog/contracts';
import { eventsOf, isBookingEvent } from '@roomlog/domain';
import { BookingQueries } from '../bookings/booking-queries.js';
import { hiddenIf } from '../bookings/notices.js';
import { isCauseSeen } from '../replica/causes.js';
import { decisionIn, decisionKey, type DecisionRow } from '../replica/entities.js';
import { Positions } from '../replica/positions.js';
import { Store } from '../replica/store.js';
import { formatEventId, type Mark } from './event-id.js';
import { Notifier, type Dispatch } from './notifier.js';
import type { Subscriber } from './subscriber.js';

const PAGE = 500;

type Missed = Required<Dispatch>;

/** Sends a returning subscriber what happened while it was away, from the replica. */
@Injectable()
export class MissedEvents {
  constructor(
    private readonly store: Store,
    private readonly positions: Positions,
    private readonly bookings: BookingQueries,
    private readonly notifier: Notifier,
  ) {}

  /** Sends the events after the position `seen` and its mark, up to the position `head`. */
  async send(
    subscriber: Subscriber,
    seen: readonly number[],
    mark: Mark | undefined,
    head: readonly number[],
  ): Promise<void> {
    let missed: Missed[] = [];
    await this.store.committed();
    for await (const { partition, decision, reached } of this.#inTurn(seen, mark, head)) {
      if (subscriber.closed) return;
      const sent = partition === mark?.partition && decision.n === seen[partition] ? mark.index : -1;
      eventsOf(decision).forEach((event, index) => {
        if (index <= sent || !isBookingEvent(event) || !subscriber.wants(event)) return;
        missed.push({
          id: formatEventId(this.positions.format(reached), { partition, index }),
          news: { decision, event },
        });
      });
      if (missed.length < PAGE) continue;
      await this.#sendPage(subscriber, missed);
      missed = [];
    }
    if (missed.length > 0) await this.#sendPage(subscriber, missed);
  }

  /** The decisions in an order in which the site could have folded them, each with the position that it leads to. */
  async *#inTurn(
    seen: readonly number[],
    mark: Mark | undefined,
    head: readonly number[],
  ): AsyncGenerator<{ partition: number; decision: Decision; reached: readonly number[] }> {
    const reached = [...seen];
    // The marked decision goes first: an id can hold only one that was partly sent.
    if (mark) {
      const number = seen[mark.partition] ?? 0;
      for (const decision of await this.#read(mark.partition, number, number))
        yield { partition: mark.partition, decision, reached };
    }
    const pages = head.map((): Decision[] => []);
    for (let stuck = false; reached.some((number, partition) => number < (head[partition] ?? 0));) {
      const before = reached.join();
      for (const [partition, page] of pages.entries()) {
        const [number = 0, last = 0] = [reached[partition], head[partition]];
        if (page.length === 0 && number < last)
          page.push(...(await this.#read(partition, number + 1, Math.min(last, number + PAGE))));
        for (
          let decision;
          (decision = page[0]) && (stuck || isCauseSeen(decision, partition, reached));
          stuck = false
        ) {
          page.shift();
          reached[partition] = decision.n;
          yield { partition, decision, reached };
        }
      }
      if (stuck) throw new Error('the replica lacks decisions');
      // A message can name a decision that never came.
      stuck = reached.join() === before;
    }
  }

  async #sendPage(subscriber: Subscriber, missed: readonly Missed[]): Promise<void> {
    const hidden = await this.bookings.privateAmong(missed.map(({ news }) => news.event.booking.id));
    const dispatches = missed.map(({ id, news: { decision, event } }) => ({
      id,
      news: { decision, event: hiddenIf(hidden.has(event.booking.id), event) },
    }));
    await subscriber.sendMissed(
      this.notifier.framesFor(subscriber, dispatches, await this.notifier.valuesOf(dispatches)),
    );
  }

  async #read(partition: number, first: number, last: number): Promise<Decision[]> {
    const sql = 'SELECT record FROM decision WHERE key BETWEEN ? AND ? ORDER BY key';
    const rows = await this.store.database.read<DecisionRow>(sql, [
      decisionKey(partition, first),
      decisionKey(partition, last),
    ]);
    return rows.map(decisionIn);
  }
}
