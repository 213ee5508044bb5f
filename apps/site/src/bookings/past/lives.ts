import { Injectable } from '@nestjs/common';
import type { Instant } from '@roomlog/contracts';
import { eventsOf, isBookingEvent, originOf } from '@roomlog/domain';
import type { StartKey } from '../../http/paging.js';
import { decisionIn, decisionKey, partitionOfKey, type DecisionRow } from '../../replica/entities.js';
import { Store } from '../../replica/store.js';
import { hiddenIf, isPrivateNow, type News } from '../notices.js';
import { placesIn, type Stretch, type Window } from './places.js';

/** All of a booking's steps, oldest first, under today's privacy. */
export type Life = readonly Step[];

type Step = News & { readonly partition: number };

/** The places that are looked at together. */
const AT_ONCE = 500;
const MOST_PLACES = 50_000;

function originKeyOf(id: string): number | undefined {
  const origin = originOf(id);
  return origin && decisionKey(origin.partition, origin.number);
}

/** Finds the bookings that have ever been in a window, and reads only their own decisions. */
@Injectable()
export class Lives {
  constructor(private readonly store: Store) {}

  /**
   * In start order. A booking comes once for each start that it has had there.
   * @param until leaves out those that were asked for later, without reading their lives
   */
  async *within(window: Window, stretch: Stretch, until?: Instant): AsyncGenerator<StartKey & { life: Life }> {
    let { after } = stretch;
    // A small page is often full at once. If not, the steps grow, as each has to sort all the rest of the window.
    for (let limit = Math.min(stretch.limit, AT_ONCE); ; limit = Math.min(8 * limit, MOST_PLACES)) {
      const [sql, ...parameters] = placesIn(window, { ...stretch, after, limit });
      const places = await this.store.read<StartKey>(sql, parameters);
      for (let first = 0; first < places.length; first += AT_ONCE) {
        const some = await this.#askedFor(places.slice(first, first + AT_ONCE), until);
        const lives = await this.#of(some.map(({ id }) => id));
        for (const place of some) yield { ...place, life: lives.get(place.id) ?? [] };
      }
      if (places.length < limit) return;
      after = places.at(-1);
    }
  }

  async #askedFor(places: StartKey[], until: Instant | undefined): Promise<StartKey[]> {
    if (until === undefined) return places;
    const [row] = await this.store.read<{ keys: string }>(
      `SELECT json_group_array(key) AS keys FROM decision
       WHERE key IN (SELECT value FROM json_each(?)) AND record ->> 'at' > ?`,
      [JSON.stringify(places.map(({ id }) => originKeyOf(id))), until],
    );
    const later = new Set(JSON.parse(row?.keys ?? '[]') as (number | undefined)[]);
    return places.filter(({ id }) => !later.has(originKeyOf(id)));
  }

  async #of(ids: readonly string[]): Promise<Map<string, Life>> {
    if (ids.length === 0) return new Map();
    const rows = await this.store.read<DecisionRow>(
      `SELECT * FROM decision WHERE key IN (
         SELECT value FROM json_each(?)
         UNION ALL SELECT decision FROM bookingChange WHERE bookingId IN (SELECT value FROM json_each(?)))`,
      [JSON.stringify(ids.map(originKeyOf)), JSON.stringify(ids)],
    );
    const steps = new Map(ids.map((id): [string, Step[]] => [id, []]));
    for (const row of rows) {
      const [decision, partition] = [decisionIn(row), partitionOfKey(row.key)];
      for (const event of eventsOf(decision))
        if (isBookingEvent(event)) steps.get(event.booking.id)?.push({ event, decision, partition });
    }
    return new Map(Array.from(steps, ([id, unordered]) => [id, lifeOf(unordered)]));
  }
}

function lifeOf(unordered: readonly Step[]): Life {
  const steps = unordered.toSorted((a, b) => a.event.booking.version - b.event.booking.version);
  const today = steps.at(-1)?.event.booking;
  const isPrivate = today !== undefined && isPrivateNow(today);
  return steps.map((step) => ({ ...step, event: hiddenIf(isPrivate, step.event) }));
}
