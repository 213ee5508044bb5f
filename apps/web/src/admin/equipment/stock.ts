import type { Stock } from '@roomlog/contracts';
import { mergedList } from '../../api/changes.js';
import { proposeId } from '../register/ids.js';

/** A row of the form. A new one has no id yet, and a number field holds text while it is empty. */
export interface Item {
  key: string;
  id?: string;
  name: string;
  count: number | string;
}

/** Bookings name an item by its id, so it keeps that when it is renamed. */
export function stockOf(items: readonly Item[], reserved: readonly string[] = []): Stock {
  const taken = new Set([...reserved, ...items.map(({ id }) => id)]);
  function idFor(name: string): string {
    let id = proposeId(name);
    for (let number = 2; taken.has(id); number++) id = `${proposeId(name)}-${number}`;
    taken.add(id);
    return id;
  }
  return items.map(({ id, name, count }) => ({ id: id ?? idFor(name), name, count: Number(count) }));
}

/** A new item that is stored by now under the same name, as by a save that got no answer, is not added again. */
export function stockOver(stored: Stock, opened: Stock, items: readonly Item[]): Stock {
  const others = stored.filter(({ name }) => !items.some((item) => !item.id && item.name.trim() === name));
  const edited = stockOf(
    items,
    others.map(({ id }) => id),
  );
  return mergedList({ opened, edited, stored }, ({ id }) => id);
}
