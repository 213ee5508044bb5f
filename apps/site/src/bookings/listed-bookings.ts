import { Injectable } from '@nestjs/common';
import type { BookingsQuery, BookingView, ChangesQuery, Page } from '@roomlog/contracts';
import type { Caller } from '../access/caller.js';
import { Lookup } from '../directory/lookup.js';
import { BookingList } from './booking-list.js';
import { BookingViews } from './booking-views.js';
import { TimeTravel } from './past/time-travel.js';

/** A list of bookings as a caller sees it, on the screen or in a file. */
@Injectable()
export class ListedBookings {
  constructor(
    private readonly lookup: Lookup,
    private readonly list: BookingList,
    private readonly views: BookingViews,
    private readonly past: TimeTravel,
  ) {}

  async page(query: BookingsQuery, caller: Caller): Promise<Page<BookingView>> {
    await this.checkPlaces(query, caller);
    if (query.asOf !== undefined) return this.past.bookingsAt(query.asOf, query, caller);
    const { items, next } = await this.list.page(query, caller);
    const values = await this.views.valuesOf(items);
    return { items: items.map((booking) => this.views.viewOf(booking, values, caller)), next };
  }

  async checkPlaces(query: ChangesQuery, caller: Caller): Promise<void> {
    await this.lookup.filters(query, caller);
    for (const id of query.roomIds?.split(',') ?? []) await this.lookup.room(id, caller, 'view');
  }
}
