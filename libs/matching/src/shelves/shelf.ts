import type { Among, Prefix, Value } from '../conditions.js';
import type { Facts } from '../facts.js';
import { type Cornered, RangeTree } from './range-tree.js';
import { nameOf, pointsOf, type Shape } from './shape.js';

export interface Filed extends Cornered {
  /** What it is filed under, a step for each depth of shelf. */
  readonly route: (Among | Prefix)[];
  /** One of these ends the route, once it has come so far. Any more would multiply its places. */
  lists: readonly Among[];
  readonly shape: Shape;
}

/** So few are quicker to try than to look up. */
const FEW = 4;

type Place<Entry extends Filed> = Entry[] | Shelf<Entry>;

const sizeOf = (place: Place<Filed> | undefined): number =>
  place instanceof Shelf ? place.size : (place?.length ?? 0);
const keysOf = (step: Among | Prefix): Iterable<Value> => (step.kind === 'among' ? step.values : [step.prefix]);

/** Prefixes of one length are looked up as values are. */
const forkNameOf = (step: Among | Prefix): string =>
  step.kind === 'among' ? step.field : `${step.field} ${step.prefix.length}`;

interface Fork<Entry extends Filed> {
  readonly field: Among['field'];
  readonly prefixLength: number | undefined;
  readonly places: Map<Value, Place<Entry>>;
}

/** Entries whose routes agree so far. They go on by their next step or, at the end, into a tree of their ranges. */
export class Shelf<Entry extends Filed> {
  size = 0;
  private readonly forks = new Map<string, Fork<Entry>>();
  private readonly trees = new Map<string, { shape: Shape; tree: RangeTree<Entry> }>();

  constructor(private readonly depth = 0) {}

  add(entry: Entry): void {
    this.size++;
    const step = entry.route[this.depth] ?? this.chooseList(entry);
    if (!step) {
      const name = nameOf(entry.shape);
      const ranged = this.trees.get(name) ?? { shape: entry.shape, tree: new RangeTree<Entry>() };
      this.trees.set(name, ranged);
      ranged.tree.add(entry);
      return;
    }
    const fork = this.forks.get(forkNameOf(step)) ?? {
      field: step.field,
      prefixLength: step.kind === 'prefix' ? step.prefix.length : undefined,
      places: new Map<Value, Place<Entry>>(),
    };
    this.forks.set(forkNameOf(step), fork);
    for (const key of keysOf(step)) {
      const place = fork.places.get(key) ?? [];
      if (place instanceof Shelf) place.add(entry);
      else fork.places.set(key, this.placeFor(place.concat(entry)));
    }
  }

  remove(entry: Entry): void {
    this.size--;
    const step = entry.route[this.depth];
    if (!step) {
      const name = nameOf(entry.shape);
      const { tree } = this.trees.get(name)!;
      tree.remove(entry);
      if (tree.isEmpty) this.trees.delete(name);
      return;
    }
    const { places } = this.forks.get(forkNameOf(step))!;
    for (const key of keysOf(step)) {
      const place = places.get(key)!;
      if (place instanceof Shelf) place.remove(entry);
      else place.splice(place.indexOf(entry), 1);
      if (sizeOf(place) === 0) places.delete(key);
    }
    if (places.size === 0) this.forks.delete(forkNameOf(step));
  }

  /** Visits all that match, some more than once, and a few that do not. */
  search(facts: Facts, visit: (entry: Entry) => void): void {
    for (const { field, prefixLength, places } of this.forks.values()) {
      for (const value of facts.values(field)) {
        if (prefixLength !== undefined && `${value}`.length < prefixLength) continue;
        const place = places.get(prefixLength === undefined ? value : `${value}`.slice(0, prefixLength));
        if (place instanceof Shelf) place.search(facts, visit);
        else place?.forEach(visit);
      }
    }
    for (const { shape, tree } of this.trees.values()) {
      for (const point of pointsOf(shape, facts)) tree.search(point, visit);
    }
  }

  private placeFor(entries: Entry[]): Place<Entry> {
    if (entries.length <= FEW) return entries;
    const shelf = new Shelf<Entry>(this.depth + 1);
    for (const entry of entries) shelf.add(entry);
    return shelf;
  }

  /** The one whose places are the least crowded, so that a list which all share is passed over. */
  private chooseList(entry: Entry): Among | undefined {
    const crowds = entry.lists.map((list) => {
      const places = this.forks.get(forkNameOf(list))?.places;
      let crowd = 0;
      for (const value of list.values) crowd += sizeOf(places?.get(value));
      return crowd / list.values.size;
    });
    const list = entry.lists[crowds.indexOf(Math.min(...crowds))];
    if (list) {
      entry.route.push(list);
      entry.lists = [];
    }
    return list;
  }
}
