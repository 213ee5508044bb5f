import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Booking, Decision } from '@roomlog/contracts';
import { eventsOf, isBookingEvent, originOf } from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { Readiness } from '../health/readiness.js';
import { decisionKey } from '../replica/entities.js';
import { PastDecisions } from '../replica/past-decisions.js';
import { Replica } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { SiteSettings } from '../site-settings.js';
import { TrailingIndex, type Indexed } from '../trailing/trailing-index.js';
import { markOf, refusalsIn, type Mark } from './marks.js';
import { insertionOf, mergeSmallRows, TALLY_SCHEMA } from './tally-file.js';
import { STRETCH, TallyWriter } from './tally.js';

/** In one step. A decision can hold a whole series. */
const MOST_EVENTS = 5000;

const keyOf = (id: string, version: number): string => `${id} ${version}`;

/** Keeps the marks that analytics add up. They hold nothing personal. */
@Injectable()
export class TallyIndex extends TrailingIndex implements OnApplicationShutdown {
  constructor(
    settings: SiteSettings,
    replica: Replica,
    readiness: Readiness,
    store: Store,
    private readonly directory: DirectoryView,
    private readonly past: PastDecisions,
  ) {
    super(settings, replica, readiness, store, {
      name: 'analytics',
      schema: TALLY_SCHEMA,
      step: 2000,
      tidy: mergeSmallRows,
    });
  }

  onApplicationShutdown(): Promise<void> {
    return this.close();
  }

  protected async index(_partition: number, decisions: readonly Decision[]): Promise<Indexed> {
    const writers = new Map<string, TallyWriter>();
    const note = (hotelId: string | undefined, mark: Mark | undefined): void => {
      if (!hotelId || !mark) return;
      for (let stretch = Math.floor(mark.start / STRETCH); stretch * STRETCH < mark.end; stretch++) {
        const key = `${stretch} ${hotelId}`;
        if (!writers.has(key)) writers.set(key, new TallyWriter(hotelId, stretch));
        writers.get(key)?.add(mark);
      }
    };
    const changed: Booking[] = [];
    let [taken, events] = [0, 0];
    for (const decision of decisions) {
      for (const { booking } of eventsOf(decision).filter(isBookingEvent)) {
        note(booking.hotelId, markOf(booking, 1, booking.version === 1 ? decision.at : undefined));
        if (booking.version > 1 && booking.status !== 'abandoned') changed.push(booking);
        events += 1;
      }
      for (const mark of refusalsIn(decision)) note(this.directory.state.rooms.get(mark.roomId)?.hotelId, mark);
      taken += 1;
      if (events >= MOST_EVENTS) break;
    }
    for (const old of await this.#statesBefore(changed)) note(old.hotelId, markOf(old, -1));
    return { taken, statements: Array.from(writers.values(), insertionOf) };
  }

  /** The replica has them, as it folds no step of a booking before the one that it follows. */
  async #statesBefore(bookings: readonly Booking[]): Promise<Booking[]> {
    if (bookings.length === 0) return [];
    const wanted = bookings.map(({ id, version }) => {
      const { partition = 0, number = 0 } = originOf(id) ?? {};
      return [id, version - 1, decisionKey(partition, number)] as const;
    });
    const rows = await this.store.read<{ key: number }>(
      `SELECT DISTINCT coalesce(decision, value ->> 2) AS key
       FROM json_each(?) LEFT JOIN bookingChange ON bookingId = value ->> 0 AND version = value ->> 1`,
      [JSON.stringify(wanted)],
    );
    const keys = new Set(wanted.map(([id, version]) => keyOf(id, version)));
    return [...(await this.past.withKeys(rows.map(({ key }) => key))).values()]
      .flatMap((decision) => eventsOf(decision).filter(isBookingEvent))
      .flatMap(({ booking }) => (keys.delete(keyOf(booking.id, booking.version)) ? booking : []));
  }
}
