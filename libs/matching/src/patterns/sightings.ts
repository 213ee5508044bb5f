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

/** Of the first that is not before a place. */
function indexOf(place: Place, inOrder: readonly Place[]): number {
  let [low, high] = [0, inOrder.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (byOrder(inOrder[middle]!, place) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Sightings in order under each key, which can be forgotten from the oldest. */
export class Sightings<Seen extends Place> {
  private readonly underKeys = new Map<string, Seen[]>();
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
    const others = this.underKeys.get(seen.key);
    if (others) others.splice(indexOf(seen, others), 0, seen);
    else this.underKeys.set(seen.key, [seen]);
    this.byAge.set(seen, undefined);
  }

  /** Those of one key lie side by side, whether they are the nearest or the oldest, and so go in one cut. */
  take(all: Seen[]): Seen[] {
    if (all.length === 0) return all;
    const cuts = new Map<string, { first: Seen; count: number }>();
    for (const seen of all) {
      const { first = seen, count = 0 } = cuts.get(seen.key) ?? {};
      cuts.set(seen.key, { first: byOrder(seen, first) < 0 ? seen : first, count: count + 1 });
      this.byAge.delete(seen);
    }
    for (const [key, { first, count }] of cuts) {
      const kept = this.underKeys.get(key) ?? [];
      kept.splice(indexOf(first, kept), count);
      if (kept.length === 0) this.underKeys.delete(key);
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
    const inOrder = this.underKeys.get(place.key) ?? [];
    const step = side === 'after' ? 1 : -1;
    for (let index = indexOf(place, inOrder) + Math.min(step, 0); index >= 0 && index < inOrder.length; index += step) {
      const seen = inOrder[index]!;
      if (Math.abs(timeOf(seen) - timeOf(place)) > within) break;
      if (byOrder(seen, place) !== 0 && found.push(seen) === limit) break;
    }
    return found;
  }
}
