import { Injectable } from '@nestjs/common';
import type { Decision } from '@roomlog/contracts';
import { eventsOf, isBookingEvent } from '@roomlog/domain';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { isWithin } from '../bookings/selection.js';
import { Readiness } from '../health/readiness.js';
import { Replica, type Folded } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { SiteSettings } from '../site-settings.js';
import { TrailingIndex, type Indexed } from '../trailing/trailing-index.js';
import { adding, INDEX_SCHEMA, removing } from './index-file.js';
import { erasesWords, OWES_PURGE, purge } from './purge.js';

/** Decisions, or bookings, in one step. */
const STEP = 400;

/** The full-text index of bookings. */
@Injectable()
export class SearchIndex extends TrailingIndex {
  constructor(
    settings: SiteSettings,
    replica: Replica,
    readiness: Readiness,
    store: Store,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
  ) {
    super(settings, replica, readiness, store, { name: 'search', schema: INDEX_SCHEMA, step: STEP, tidy: purge });
  }

  override fold(folded: Folded): void {
    super.fold(folded);
    // An erasure does not wait for quiet.
    if (folded.events.some(erasesWords)) this.catchUpSoon();
  }

  protected async index(_partition: number, decisions: readonly Decision[]): Promise<Indexed> {
    const touched = new Set<string>();
    const erased: string[] = [];
    let taken = 0;
    for (const decision of decisions) {
      if (touched.size + erased.length >= STEP) break;
      taken += 1;
      const events = eventsOf(decision);
      erased.push(...events.filter(erasesWords).flatMap(({ values }) => values));
      for (const { booking } of events.filter(isBookingEvent)) {
        if (booking.status !== 'draft' && booking.status !== 'abandoned') touched.add(booking.id);
      }
    }
    for (const id of await this.#bookingsWith(erased)) touched.add(id);

    // As they stand, because the steps of one booking can lie in several partitions.
    const bookings = await this.bookings.withIds([...touched]);
    const statements = [
      ...removing([...touched]),
      ...adding(bookings, await this.views.valuesOf(bookings)),
      ...(erased.length > 0 ? [OWES_PURGE] : []),
    ];
    return { taken, statements };
  }

  async #bookingsWith(values: readonly string[]): Promise<string[]> {
    if (values.length === 0) return [];
    const rows = await this.store.read<{ id: string }>(
      `SELECT booking.id FROM personal CROSS JOIN booking WHERE personal.id IN (SELECT value FROM json_each(?))
         AND ${isWithin('booking.id', 'about')} AND status NOT IN ('draft', 'abandoned')`,
      [JSON.stringify(values)],
    );
    return rows.map(({ id }) => id);
  }
}
