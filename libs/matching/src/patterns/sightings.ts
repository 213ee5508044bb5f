import sortedBTree from 'sorted-btree';

const BTree = sortedBTree.default;

export interface Sighting<Cause> {
  readonly role: 'first' | 'second';
  /** The booking or the room. */
  readonly key: string;
  /** The log's time in milliseconds, then whatever tells steps of one time apart. */
  readonly order: readonly number[];
  readonly cause: Cause;
}

type Place = Pick<Sighting<unknown>, 'key' | 'order'>;

export const timeOf = ({ order }: Place): number => order[0] ?? 0;

function byOrder({ order: a }: Place, { order: b }: Place): number {
  for (let index = 0; index < a.length; index++) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

const byKey = ({ key: a }: Place, { key: b }: Place): number => (a < b ? -1 : Number(a > b));

/** Sightings in order under each key, which can be forgotten from the oldest. */
export class Sightings<Seen extends Place> {
  private readonly underKeys = new BTree<Place, Seen>(undefined, (a, b) => byKey(a, b) || byOrder(a, b));
  private readonly byAge = new BTree<Seen, undefined>(undefined, (a, b) => byOrder(a, b) || byKey(a, b));

  get size(): number {
    return this.byAge.size;
  }

  /** Infinite if there is none. */
  get oldestTime(): number {
    const oldest = this.byAge.minKey();
    return oldest ? timeOf(oldest) : Infinity;
  }

  add(seen: Seen): void {
    this.underKeys.set(seen, seen);
    this.byAge.set(seen, undefined);
  }

  take(all: Seen[]): Seen[] {
    for (const seen of all) {
      this.underKeys.delete(seen);
      this.byAge.delete(seen);
    }
    return all;
  }

  takeOlderThan(time: number): Seen[] {
    const old: Seen[] = [];
    for (const seen of this.byAge.keys()) {
      if (timeOf(seen) >= time) break;
      old.push(seen);
    }
    return this.take(old);
  }

  /** Those under the same key and within the time, the nearest first, and never the same step. */
  near(place: Place, side: 'before' | 'after', within: number, limit = Infinity): Seen[] {
    const found: Seen[] = [];
    const entries = side === 'after' ? this.underKeys.entries(place) : this.underKeys.entriesReversed(place);
    for (const [, seen] of entries) {
      if (seen.key !== place.key || Math.abs(timeOf(seen) - timeOf(place)) > within) break;
      if (byOrder(seen, place) !== 0 && found.push(seen) === limit) break;
    }
    return found;
  }
}
