import type { Among, Condition, Conditions, Prefix } from './conditions.js';
import { Facts } from './facts.js';
import type { Happening } from './happening.js';
import { meets } from './matches.js';
import { cornerOf, shapeOf } from './shelves/shape.js';
import { type Filed, Shelf } from './shelves/shelf.js';

interface Entry<Item> extends Filed {
  readonly item: Item;
  readonly conditions: Conditions;
}

const isList = (condition: Condition): condition is Among => condition.kind === 'among' && condition.values.size > 1;

const hasOneKey = (condition: Condition): condition is Among | Prefix =>
  condition.kind === 'prefix' || (condition.kind === 'among' && condition.values.size === 1);

/** Each length of prefix costs a lookup, so their first letters sort most of them out beforehand. */
function stepsTo(key: Among | Prefix): (Among | Prefix)[] {
  return key.kind === 'prefix' && key.prefix.length > 2 ? [{ ...key, prefix: key.prefix.slice(0, 2) }, key] : [key];
}

/**
 * Finds the items whose conditions a happening meets. Each is filed under all its single values and prefixes, then under
 * one of its lists, and then by its ranges. What that finds is tried in full, which settles `ne` and the other lists.
 */
export class Matcher<Item> {
  private readonly entries = new Map<Item, Entry<Item>>();
  private readonly shelf = new Shelf<Entry<Item>>();
  private added = 0;

  get size(): number {
    return this.entries.size;
  }

  /** An item that is there already gets the new conditions. */
  add(item: Item, conditions: Conditions): void {
    this.remove(item);
    const all = conditions.all ?? [];
    const shape = shapeOf(all);
    const entry: Entry<Item> = {
      item,
      conditions,
      route: all.filter(hasOneKey).flatMap(stepsTo),
      lists: all.filter(isList),
      shape,
      corner: cornerOf(shape),
      serial: this.added++,
    };
    this.entries.set(item, entry);
    if (conditions.all) this.shelf.add(entry);
  }

  remove(item: Item): void {
    const entry = this.entries.get(item);
    this.entries.delete(item);
    if (entry?.conditions.all) this.shelf.remove(entry);
  }

  /** Each once, in no particular order. */
  match(happening: Happening): Item[] {
    if (this.shelf.size === 0) return [];
    const facts = new Facts(happening);
    const found = new Set<Item>();
    this.shelf.search(facts, ({ item, conditions }) => {
      if (meets(conditions, facts)) found.add(item);
    });
    return [...found];
  }
}
