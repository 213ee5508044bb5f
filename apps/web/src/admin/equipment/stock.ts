import type { Stock } from '@roomlog/contracts';
import { proposeId } from '../register/ids.js';

/** A row of the form. A new one has no id yet, and a number field holds text while it is empty. */
export interface Item {
  key: string;
  id?: string;
  name: string;
  count: number | string;
}

/** Bookings name an item by its id, so it keeps that when it is renamed. */
export function stockOf(items: readonly Item[]): Stock {
  const taken = new Set(items.map(({ id }) => id));
  function idFor(name: string): string {
    let id = proposeId(name);
    for (let number = 2; taken.has(id); number++) id = `${proposeId(name)}-${number}`;
    taken.add(id);
    return id;
  }
  return items.map(({ id, name, count }) => ({ id: id ?? idFor(name), name, count: Number(count) }));
}
