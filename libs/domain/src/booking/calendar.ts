import type { Booking, Instant, Period, Slot } from '@roomlog/contracts';
import { CalendarPage, type PackedPage } from './calendar-page.js';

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

const PAGE = 256;

/** How many of these, from the first, pass the test. */
function countWhile<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

const countBefore = (entries: readonly Entry[], instant: Instant): number =>
  countWhile(entries, ({ start }) => start < instant);

/**
 * What takes one room, without buffers, as those follow the room's settings. Entries never overlap, so their starts order
 * them and every lookup is O(log n). It is kept in pages, so that the years which nobody asks about can stay packed.
 */
export class Calendar implements Occupancy {
  /** The first is from the beginning of time, and only it can be empty. */
  readonly #pages: CalendarPage[];

  constructor(packed: readonly PackedPage[] = []) {
    this.#pages = packed.map((page) => new CalendarPage(...page));
  }

  add(entry: Entry): void {
    if (this.#pages.length === 0) this.#pages.push(new CalendarPage(-Infinity, []));
    const index = this.#pageAt(entry.start);
    const entries = this.#pages[index]?.edit() ?? [];
    const place = countBefore(entries, entry.start);
    entries.splice(place, Number(entries[place]?.start === entry.start), entry);
    if (entries.length <= PAGE) return;
    const later = entries.splice(PAGE / 2);
    this.#pages.splice(index + 1, 0, new CalendarPage((later[0] as Entry).start, later));
  }

  remove(id: string, start: Instant): void {
    const index = this.#pageAt(start);
    const page = this.#pages[index];
    if (!page) return;
    const place = countBefore(page.entries, start);
    if (page.entries[place]?.id !== id || page.entries[place].start !== start) return;
    page.edit().splice(place, 1);
    if (page.entries.length === 0 && index > 0) this.#pages.splice(index, 1);
  }

  last(startingBefore: Instant, endingAfter: Instant): Entry | undefined {
    const index = this.#pageAt(startingBefore);
    const entries = this.#pages[index]?.entries ?? [];
    const count = countBefore(entries, startingBefore);
    const entry = count > 0 ? entries[count - 1] : index > 0 ? this.#pages[index - 1]?.entries.at(-1) : undefined;
    return entry && entry.end > endingAfter ? entry : undefined;
  }

  endingAfter(instant: Instant): Entry[] {
    return this.within({ start: instant, end: Infinity });
  }

  within({ start, end }: Period): Entry[] {
    const from = this.last(start, start)?.start ?? start;
    return this.#pages
      .slice(this.#pageAt(from), this.#pageAt(end) + 1)
      .flatMap(({ entries }) => entries.slice(countBefore(entries, from), countBefore(entries, end)));
  }

  /** It costs as much as has changed. */
  pack(): PackedPage[] {
    return this.#pages.map((page) => page.pack());
  }

  #pageAt(instant: Instant): number {
    return Math.max(0, countWhile(this.#pages, ({ from }) => from <= instant) - 1);
  }
}
