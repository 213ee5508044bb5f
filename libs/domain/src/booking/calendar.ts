import type { Booking, Instant, Period, Slot } from '@roomlog/contracts';
import { CalendarPage, countBefore } from './calendar-page.js';

/** Without `roomId`, it is of the calendar's own room rather than of a hall around it. */
export type Entry = Readonly<
  Pick<Booking, 'id' | 'start' | 'end' | 'layout' | 'attendees' | 'equipment' | 'bookedFor'> &
    Partial<Pick<Booking, 'roomId' | 'bookedBy' | 'status'>>
>;

/** All that the check of a clash needs to know of a room's bookings. */
export interface Occupancy {
  /** The last entry that starts before one instant, if it ends after the other. */
  last(startingBefore: Instant, endingAfter: Instant): Entry | undefined;
}

export function slotOf({ id, start, end }: Entry): Slot {
  return { bookingId: id, start, end };
}

const PAGE = 128;

/** A calendar as plain data. */
export type PackedCalendar = readonly [bounds: readonly Instant[], pages: readonly string[]];

/**
 * What takes one room, without buffers, as those follow the room's settings. Entries never overlap, so their starts order
 * them and every lookup is O(log n). It is kept in pages, so that the years which nobody asks about can stay packed.
 */
export class Calendar implements Occupancy {
  /** It rises with every change. */
  revision = 0;
  /** Each page but the first has the entries that start after its bound. */
  readonly #bounds: Instant[];
  /** Only the first can be empty. */
  readonly #pages: (CalendarPage | string)[];

  constructor(packed?: PackedCalendar) {
    this.#bounds = packed?.[0].slice() ?? [];
    this.#pages = packed?.[1].slice() ?? [];
  }

  add(entry: Entry): void {
    const index = countBefore(this.#bounds, entry.start);
    const page = this.#open(index) ?? (this.#pages[0] = new CalendarPage());
    const place = countBefore(page.starts, entry.start);
    if (page.starts[place] === entry.start) page.cut(place, 1);
    page.insert(place, entry);
    this.revision += 1;
    if (page.ids.length <= PAGE) return;
    // Where the entries come in order, the earlier page will get no more.
    const later = page.cut(place === PAGE && index === this.#bounds.length ? PAGE : PAGE / 2, PAGE);
    this.#bounds.splice(index, 0, page.starts.at(-1) as Instant);
    this.#pages.splice(index + 1, 0, later);
  }

  remove(id: string, start: Instant): void {
    const index = countBefore(this.#bounds, start);
    const page = this.#open(index);
    if (!page) return;
    const place = countBefore(page.starts, start);
    if (page.ids[place] !== id || page.starts[place] !== start) return;
    page.cut(place, 1);
    this.revision += 1;
    if (page.ids.length > 0 || index === 0) return;
    this.#bounds.splice(index - 1, 1);
    this.#pages.splice(index, 1);
  }

  last(startingBefore: Instant, endingAfter: Instant): Entry | undefined {
    const index = countBefore(this.#bounds, startingBefore);
    let page = this.#open(index);
    let count = page ? countBefore(page.starts, startingBefore) : 0;
    if (count === 0 && index > 0) {
      page = this.#open(index - 1) as CalendarPage;
      count = page.ids.length;
    }
    return page && count > 0 && (page.ends[count - 1] as Instant) > endingAfter ? page.entryAt(count - 1) : undefined;
  }

  endingAfter(instant: Instant): Entry[] {
    return this.within({ start: instant, end: Infinity });
  }

  within({ start, end }: Period): Entry[] {
    const from = this.last(start, start)?.start ?? start;
    const entries: Entry[] = [];
    for (let index = countBefore(this.#bounds, from), last = countBefore(this.#bounds, end); index <= last; index++) {
      const page = this.#open(index);
      if (!page) break;
      for (let at = countBefore(page.starts, from), until = countBefore(page.starts, end); at < until; at++)
        entries.push(page.entryAt(at));
    }
    return entries;
  }

  /** It costs as much as has changed. */
  pack(): PackedCalendar {
    return [this.#bounds.slice(), this.#pages.map((page) => (typeof page === 'string' ? page : page.pack()))];
  }

  /** Packs the pages that lie wholly before now, unless they have been read since the last call. */
  putAwayPast(now: Instant): void {
    for (let index = countBefore(this.#bounds, now) - 1; index >= 0; index--) {
      const page = this.#pages[index];
      if (typeof page !== 'object') continue;
      if (page.wasRead) page.wasRead = false;
      else this.#pages[index] = page.pack();
    }
  }

  #open(index: number): CalendarPage | undefined {
    const page = this.#pages[index];
    if (typeof page === 'string') return (this.#pages[index] = CalendarPage.unpack(page));
    if (page) page.wasRead = true;
    return page;
  }
}
