import type { Conditions } from './conditions.js';
import { Facts } from './facts.js';
import type { Happening } from './happening.js';
import { meets } from './matches.js';

export class Matcher<Item> {
  private readonly entries = new Map<Item, Conditions>();

  get size(): number {
    return this.entries.size;
  }

  add(item: Item, conditions: Conditions): void {
    this.entries.set(item, conditions);
  }

  remove(item: Item): void {
    this.entries.delete(item);
  }

  match(happening: Happening): Item[] {
    const facts = new Facts(happening);
    return [...this.entries].filter(([, conditions]) => meets(conditions, facts)).map(([item]) => item);
  }
}
