import { Injectable } from '@nestjs/common';
import type { Decision } from '@roomlog/contracts';
import { eventsOf, isBookingEvent } from '@roomlog/domain';
import { BookingQueries } from '../bookings/booking-queries.js';
import { hiddenIf } from '../bookings/notices.js';
import { decisionIn, decisionKey, type DecisionRow } from '../replica/entities.js';
import { Positions } from '../replica/positions.js';
import { Store } from '../replica/store.js';
import { formatEventId, type Mark } from './event-id.js';
import { Notifier } from './notifier.js';
import type { Subscriber } from './subscriber.js';

const PAGE = 500;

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
    const reached = [...seen];
    await this.store.committed();
    // The marked partition goes first: an id can hold only one decision that was partly sent.
    const partitions = [...head.keys()].toSorted(
      (a, b) => Number(b === mark?.partition) - Number(a === mark?.partition),
    );
    for (const partition of partitions) {
      const [lastSeen = 0, last = 0] = [seen[partition], head[partition]];
      const sentIndex = partition === mark?.partition ? mark.index : Infinity;
      for (let from = lastSeen; from <= last && !subscriber.closed; from += PAGE) {
        const decisions = await this.#read(partition, from, Math.min(last, from + PAGE - 1));
        const missed = decisions.flatMap((decision) =>
          eventsOf(decision).flatMap((event, index) => {
            const isNew = decision.n > lastSeen || index > sentIndex;
            return isNew && isBookingEvent(event) && subscriber.wants(event.booking)
              ? [{ decision, event, index }]
              : [];
          }),
        );
        if (missed.length === 0) continue;
        const hidden = await this.bookings.privateAmong(missed.map(({ event }) => event.booking.id));
        const dispatches = missed.map(({ decision, event, index }) => ({
          id: formatEventId(this.positions.format(reached.with(partition, decision.n)), { partition, index }),
          news: { decision, event: hiddenIf(hidden.has(event.booking.id), event) },
        }));
        await subscriber.sendMissed(
          this.notifier.framesFor(subscriber, dispatches, await this.notifier.valuesOf(dispatches)),
        );
      }
      reached[partition] = last;
    }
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
