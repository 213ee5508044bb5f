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

/** Of the first that is not before a place. Most come last, as steps arrive nearly in order. */
function indexOf(place: Place, inOrder: readonly Place[]): number {
  let [low, high] = [0, inOrder.length];
  if (high > 0 && byOrder(inOrder[high - 1]!, place) < 0) return high;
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
  private readonly byAge: Seen[] = [];

  get size(): number {
    return this.byAge.length;
  }

  /** Infinite if there is none. */
  get oldestTime(): number {
    const oldest = this.byAge[0];
    return oldest ? timeOf(oldest) : Infinity;
  }

  add(seen: Seen): void {
    const others = this.underKeys.get(seen.key);
    if (others) others.splice(indexOf(seen, others), 0, seen);
    else this.underKeys.set(seen.key, [seen]);
    this.byAge.splice(indexOf(seen, this.byAge), 0, seen);
  }

  /** @param all the nearest under one key */
  take(all: Seen[]): Seen[] {
    for (const seen of all) this.byAge.splice(this.byAge.indexOf(seen, indexOf(seen, this.byAge)), 1);
    return this.cutFromKeys(all);
  }

  takeOlderThan(time: number): Seen[] {
    const count = this.byAge.findIndex((seen) => timeOf(seen) >= time);
    return count === 0 ? [] : this.cutFromKeys(this.byAge.splice(0, count < 0 ? Infinity : count));
  }

  /** Those of one key lie side by side, whether they are the nearest or the oldest, and so go in one cut. */
  private cutFromKeys(all: Seen[]): Seen[] {
    const cuts = new Map<string, { first: Seen; count: number }>();
    for (const seen of all) {
      const { first = seen, count = 0 } = cuts.get(seen.key) ?? {};
      cuts.set(seen.key, { first: byOrder(seen, first) < 0 ? seen : first, count: count + 1 });
    }
    for (const [key, { first, count }] of cuts) {
      const kept = this.underKeys.get(key) ?? [];
      kept.splice(indexOf(first, kept), count);
      if (kept.length === 0) this.underKeys.delete(key);
    }
    return all;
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
