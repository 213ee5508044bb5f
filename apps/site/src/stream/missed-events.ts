import { Injectable } from '@nestjs/common';
import { eventsOf, isBookingEvent } from '@roomlog/domain';
import { BookingQueries } from '../bookings/booking-queries.js';
import { hiddenIf } from '../bookings/notices.js';
import { decisionKey } from '../replica/entities.js';
import { PastDecisions, type PastDecision } from '../replica/past-decisions.js';
import { Positions } from '../replica/positions.js';
import { formatEventId, type Mark } from './event-id.js';
import { Notifier, type Dispatch } from './notifier.js';
import type { Subscriber } from './subscriber.js';

const PAGE = 500;

type Missed = Required<Dispatch>;

/** Sends a returning subscriber what happened while it was away, from the replica. */
@Injectable()
export class MissedEvents {
  constructor(
    private readonly past: PastDecisions,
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

  async *#inTurn(
    seen: readonly number[],
    mark: Mark | undefined,
    head: readonly number[],
  ): AsyncGenerator<PastDecision> {
    // The marked decision goes first: an id can hold only one that was partly sent.
    if (mark) {
      const { partition } = mark;
      for (const decision of (await this.past.withKeys([decisionKey(partition, seen[partition] ?? 0)])).values())
        yield { partition, decision, reached: seen };
    }
    yield* this.past.between(seen, head);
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
}
