import type { Booking, Instant, Period, Slot } from '@roomlog/contracts';
import sortedBTree from 'sorted-btree';

const { default: BTree } = sortedBTree;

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

/**
 * What takes one room, without buffers, as those follow the room's settings. Entries never overlap, so their starts order
 * them and every lookup is O(log n).
 */
export class Calendar implements Occupancy {
  readonly #byStart = new BTree<Instant, Entry>(undefined, (a, b) => a - b);

  add(entry: Entry): void {
    this.#byStart.set(entry.start, entry);
  }

  remove(id: string, start: Instant): void {
    if (this.#byStart.get(start)?.id === id) this.#byStart.delete(start);
  }

  last(startingBefore: Instant, endingAfter: Instant): Entry | undefined {
    const entry = this.#byStart.nextLowerPair(startingBefore)?.[1];
    return entry && entry.end > endingAfter ? entry : undefined;
  }

  endingAfter(instant: Instant): Entry[] {
    return this.within({ start: instant, end: Infinity });
  }

  within({ start, end }: Period): Entry[] {
    const running = this.last(start, start);
    return this.#byStart.getRange(running?.start ?? start, end, false).map(([, entry]) => entry);
  }
}
