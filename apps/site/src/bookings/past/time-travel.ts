import { Injectable } from '@nestjs/common';
import type {
  Booking,
  BookingsQuery,
  BookingView,
  ChangesQuery,
  Instant,
  Page,
  WindowChanges,
} from '@roomlog/contracts';
import type { Caller } from '../../access/caller.js';
import { sightOf } from '../../access/privacy.js';
import { DirectoryView } from '../../directory/directory-view.js';
import { compareStarts, cursorAt, startKeyIn, type StartKey } from '../../http/paging.js';
import { invalid } from '../../http/problem.js';
import { parseBound } from '../../time/hotel-time.js';
import { BookingViews } from '../booking-views.js';
import { boundsOf, hotelsOf, statusesOf } from '../filters.js';
import { Notices } from '../notices.js';
import { Lives, type Life } from './lives.js';
import { liesIn, type Stretch, type Window } from './places.js';

/** What a list makes of a booking, if anything, and the start under which it is listed. */
type Choice<Item> = (life: Life, window: Window) => { start: number; item: Item } | undefined;

/** Only today's bookings are indexed by these. */
const NOT_IN_THE_PAST = ['q', 'seriesId', 'eventId', 'bookedBy'] as const;

/** These two are worked out from today's waitlists and today's clock. */
const withoutThePresent = <View>(view: View): View => ({ ...view, waitlistPlace: undefined, checkInBy: undefined });

@Injectable()
export class TimeTravel {
  constructor(
    private readonly directory: DirectoryView,
    private readonly lives: Lives,
    private readonly views: BookingViews,
    private readonly notices: Notices,
  ) {}

  /** Each booking as the last of its steps up to that moment left it. */
  async bookingsAt(asOf: string, query: BookingsQuery, caller: Caller): Promise<Page<BookingView>> {
    const field = NOT_IN_THE_PAST.find((name) => query[name] !== undefined);
    if (field) throw invalid({ field, message: 'cannot be combined with "asOf"' });
    const statuses = statusesOf(query);
    const windows = this.#windowsOf(query, caller);
    const moments = new Map(windows.map((window) => [window, parseBound(asOf, window.zone, 'asOf')]));
    const stretch = { ...query, after: startKeyIn(query), withDrafts: statuses.includes('draft') };
    const choose: Choice<Booking> = (life, window) => {
      const moment = moments.get(window) ?? 0;
      const booking = life.findLast(({ decision }) => decision.at <= moment)?.event.booking;
      const isWanted = booking && statuses.includes(booking.status) && liesIn(window, booking);
      return isWanted ? { start: booking.start, item: booking } : undefined;
    };
    const { items, next } = await this.#page(windows, stretch, choose, moments);
    const values = await this.views.valuesOf(items);
    const views = items.map((booking) => this.views.viewAt(booking, values, sightOf(caller, booking)));
    return { items: views.map(withoutThePresent), next };
  }

  /** Paged by booking, not by the time of the change: every page of that would have to read the whole window. */
  async changes(query: ChangesQuery, caller: Caller): Promise<Page<WindowChanges>> {
    const stretch = { ...query, after: startKeyIn(query), order: 'asc', withDrafts: false } as const;
    const { items, next } = await this.#page(this.#windowsOf(query, caller), stretch, (life, window) => {
      const inside = life.map(({ event: { booking } }) => booking.status !== 'draft' && liesIn(window, booking));
      const start = life[inside.indexOf(true)]?.event.booking.start;
      return start === undefined ? undefined : { start, item: life.filter((_, n) => inside[n] || inside[n - 1]) };
    });
    const values = await this.notices.valuesOf(items.flat());
    const told = items.map((life) => ({
      steps: life.map((step) =>
        withoutThePresent(this.notices.noticeOf(step, values, sightOf(caller, step.event.booking))),
      ),
    }));
    return { items: told, next };
  }

  async #page<Item>(
    windows: readonly Window[],
    stretch: Stretch,
    choose: Choice<Item>,
    moments?: ReadonlyMap<Window, Instant>,
  ): Promise<Page<Item>> {
    const { limit, order } = stretch;
    const found: (StartKey & { item: Item })[] = [];
    for (const window of windows) {
      const enough = found.length + limit + 1;
      const lives = this.lives.within(window, { ...stretch, limit: limit + 1 }, moments?.get(window));
      for await (const { start, id, life } of lives) {
        const chosen = choose(life, window);
        if (chosen?.start === start && found.push({ ...chosen, id }) === enough) break;
      }
    }
    found.sort((a, b) => (order === 'asc' ? compareStarts(a, b) : compareStarts(b, a)));
    const last = found.length > limit ? found[limit - 1] : undefined;
    return { items: found.slice(0, limit).map(({ item }) => item), next: last ? cursorAt(last) : null };
  }

  /** One for each hotel, as a time without an offset is each hotel's own. Retired rooms have a past too. */
  #windowsOf(query: ChangesQuery, caller: Caller): Window[] {
    const { hotels, rooms } = this.directory.state;
    const chosen = hotelsOf(query, caller, rooms);
    const named = [query.roomId, query.roomIds].flatMap((ids) => (ids ? [ids.split(',')] : []));
    const wanted = [...rooms.values()].filter(({ id }) => named.every((ids) => ids.includes(id)));
    return (chosen === 'all' ? [...hotels.keys()] : chosen).map((hotelId) => {
      const zone = this.directory.zoneOf(hotelId);
      const { from, to } = boundsOf(query, zone);
      const roomIds = new Set(wanted.filter((room) => room.hotelId === hotelId).map(({ id }) => id));
      return { roomIds, zone, start: from, end: to };
    });
  }
}
