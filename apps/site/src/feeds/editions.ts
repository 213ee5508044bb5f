import { Injectable } from '@nestjs/common';
import { writeCalendar, type CalendarEvent } from '@roomlog/calendar';
import type { Booking, Feed, Sight } from '@roomlog/contracts';
import { sha256 } from '@roomlog/log';
import type { Viewer } from '../access/caller.js';
import { publicSightOf, sightOf } from '../access/privacy.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { DirectoryView } from '../directory/directory-view.js';
import { compareStarts } from '../http/paging.js';
import { Store } from '../replica/store.js';
import { feedEventOf } from './feed-event.js';
import { selectionOf, statusesIn } from './feed-selection.js';
import { FeedViews } from './feed-views.js';
import { imprintOf } from './imprint.js';
import { Rewordings } from './rewordings.js';

const REFRESH_MINUTES = 15;
/** Few enough that writing them holds no desk up. */
const PAGE = 200;

/** A feed as it stands. */
export interface Edition {
  /** The same at every site. It is weak, as DTSTAMP tells when the text was written. */
  readonly etag: string;
  write(): AsyncGenerator<string>;
}

@Injectable()
export class Editions {
  constructor(
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
    private readonly feeds: FeedViews,
    private readonly rewordings: Rewordings,
  ) {}

  /** Only ids and versions are read until it is written. What is written then can be newer than its tag, but never older. */
  async of(feed: Feed, owner: Viewer): Promise<Edition> {
    const rewordings = await this.rewordings.latest();
    const [sql, ...parameters] = selectionOf(feed, owner, this.directory, Date.now());
    const [{ entries } = { entries: '[]' }] = await this.store.read<{ entries: string }>(sql, parameters);
    const heading = { name: this.#titleOf(feed), refreshMinutes: REFRESH_MINUTES };
    return {
      etag: `W/"${sha256(feed.id + JSON.stringify(rewordings) + entries).slice(0, 27)}"`,
      write: () => writeCalendar(heading, this.#pages(feed, owner, JSON.parse(entries) as [id: string][])),
    };
  }

  #titleOf(feed: Feed): string {
    const name = this.feeds.nameOf(feed);
    const hotel = feed.kind === 'room' && this.directory.state.hotels.get(feed.hotelId ?? '');
    return hotel ? `${name}, ${hotel.name}` : `Rooms: ${name}`;
  }

  async *#pages(feed: Feed, owner: Viewer, entries: [id: string][]): AsyncGenerator<CalendarEvent[]> {
    const imprint = imprintOf(this.directory);
    const statuses = statusesIn(feed);
    const sightFor = (booking: Booking): Sight => (feed.sight === 'own' ? sightOf : publicSightOf)(owner, booking);
    for (let first = 0; first < entries.length; first += PAGE) {
      const page = await this.bookings.withIds(entries.slice(first, first + PAGE).map(([id]) => id));
      const shown = page.filter((booking) => statuses.includes(booking.status) && sightFor(booking) !== 'nothing');
      const values = await this.views.valuesOf(shown);
      yield shown
        .toSorted(compareStarts)
        .map((booking) => feedEventOf(this.views.viewAt(booking, values, sightFor(booking)), imprint));
    }
  }
}
