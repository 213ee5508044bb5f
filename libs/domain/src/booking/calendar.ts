import type { BookingEvent, Instant, Period, Slot } from '@roomlog/contracts';
import sortedBTree from 'sorted-btree';

const { default: BTree } = sortedBTree;

export interface Entry extends Period {
  readonly id: string;
}

/** How many bookings a search for a free time steps over before it gives up. */
const SEARCH_STEPS = 500;

export function slotOf({ id, start, end }: Entry): Slot {
  return { bookingId: id, start, end };
}

/** The live bookings of one room. They never overlap, so their starts order them and every lookup is O(log n). */
export class Calendar {
  readonly #byStart = new BTree<Instant, Entry>(undefined, (a, b) => a - b);

  add(entry: Entry): void {
    this.#byStart.set(entry.start, entry);
  }

  /** @param entry what to keep of the booking */
  apply(event: BookingEvent, entry: Entry = event.booking): void {
    const { start, status } = event.booking;
    if (event.type !== 'RoomBooked') this.#byStart.delete(event.type === 'BookingChanged' ? event.was.start : start);
    if (status === 'confirmed') this.add(entry);
  }

  /** The last booking that overlaps the period, other than the one that is being moved. */
  clash({ start, end }: Period, moving?: string): Entry | undefined {
    let last = this.#startingBefore(end);
    if (last && last.id === moving) last = this.#startingBefore(last.start);
    return last && last.end > start ? last : undefined;
  }

  endingAfter(instant: Instant): Entry[] {
    const running = this.clash({ start: instant, end: instant + 1 });
    return this.#byStart.getRange(running?.start ?? instant, Infinity).map(([, entry]) => entry);
  }

  /** The nearest free period of the same length that starts later, or earlier. */
  nearestFree(wanted: Period, direction: 'later' | 'earlier', moving?: string): Period | undefined {
    const length = wanted.end - wanted.start;
    let { start } = wanted;
    for (let step = 0; step < SEARCH_STEPS; step++) {
      const clash = this.clash({ start, end: start + length }, moving);
      if (!clash) return { start, end: start + length };
      start = direction === 'later' ? clash.end : clash.start - length;
    }
    return undefined;
  }

  #startingBefore(instant: Instant): Entry | undefined {
    return this.#byStart.nextLowerPair(instant)?.[1];
  }
}
