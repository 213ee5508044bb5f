import { Injectable } from '@nestjs/common';
import { eventsOf, isBookingEvent, originOf } from '@roomlog/domain';
import type { StartKey } from '../../http/paging.js';
import { decisionIn, decisionKey, type DecisionRow } from '../../replica/entities.js';
import { Store } from '../../replica/store.js';
import { hiddenIf, isPrivateNow, type News } from '../notices.js';
import { placesIn, type Stretch, type Window } from './places.js';

/** All of a booking's steps, oldest first, under today's privacy. */
export type Life = readonly News[];

/** The places that are looked at together. */
const AT_ONCE = 500;

/** Finds the bookings that have ever been in a window, and reads only their own decisions. */
@Injectable()
export class Lives {
  constructor(private readonly store: Store) {}

  /** In start order. A booking comes once for each start that it has had there. */
  async *within(window: Window, stretch: Stretch): AsyncGenerator<StartKey & { life: Life }> {
    let { after } = stretch;
    // A small page is often full at once. If it is not, the rest is read in larger steps.
    for (let limit = Math.min(stretch.limit, AT_ONCE); ; limit = AT_ONCE) {
      const [sql, ...parameters] = placesIn(window, { ...stretch, after, limit });
      const places = await this.store.read<StartKey>(sql, parameters);
      const lives = await this.#of(places.map(({ id }) => id));
      for (const place of places) yield { ...place, life: lives.get(place.id) ?? [] };
      if (places.length < limit) return;
      after = places.at(-1);
    }
  }

  async #of(ids: readonly string[]): Promise<Map<string, Life>> {
    const origins = ids.flatMap((id) => originOf(id) ?? []);
    const rows = await this.store.read<DecisionRow>(
      `SELECT record FROM decision WHERE key IN (
         SELECT value FROM json_each(?)
         UNION ALL SELECT decision FROM bookingChange WHERE bookingId IN (SELECT value FROM json_each(?)))`,
      [JSON.stringify(origins.map(({ partition, number }) => decisionKey(partition, number))), JSON.stringify(ids)],
    );
    const steps = new Map(ids.map((id): [string, News[]] => [id, []]));
    for (const decision of rows.map(decisionIn)) {
      for (const event of eventsOf(decision))
        if (isBookingEvent(event)) steps.get(event.booking.id)?.push({ event, decision });
    }
    return new Map(Array.from(steps, ([id, unordered]) => [id, lifeOf(unordered)]));
  }
}

function lifeOf(unordered: readonly News[]): Life {
  const steps = unordered.toSorted((a, b) => a.event.booking.version - b.event.booking.version);
  const today = steps.at(-1)?.event.booking;
  const isPrivate = today !== undefined && isPrivateNow(today);
  return steps.map(({ event, decision }) => ({ event: hiddenIf(isPrivate, event), decision }));
}
