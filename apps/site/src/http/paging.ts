import type { DirectoryQuery, Page, PageQuery } from '@roomlog/contracts';

const natural = new Intl.Collator('en', { numeric: true });

/** As people would sort ids: room 2 before room 10. */
export function compareIds(a: string, b: string): number {
  return natural.compare(a, b) || Number(a > b) - Number(a < b);
}

export function sortedById<Item extends { id: string }>(items: Iterable<Item>): Item[] {
  return [...items].toSorted((a, b) => compareIds(a.id, b.id));
}

/** A page of the wanted items. It looks no further than it must, as `wanted` can be costly. */
export function pageById<Item extends { id: string }>(
  sorted: readonly Item[],
  { limit, cursor }: PageQuery,
  wanted: (item: Item) => boolean,
): Page<Item> {
  const items: Item[] = [];
  let reached = cursor === undefined;
  for (const item of sorted) {
    reached ||= compareIds(item.id, cursor ?? '') > 0;
    if (!reached || !wanted(item)) continue;
    if (items.length === limit) return { items, next: items.at(-1)?.id ?? null };
    items.push(item);
  }
  return { items, next: null };
}

/** The same, of what is in service or of what is retired. */
export function pageOfDirectory<Item extends { id: string; retired: boolean }>(
  sorted: readonly Item[],
  query: DirectoryQuery,
  wanted: (item: Item) => boolean = () => true,
): Page<Item> {
  return pageById(sorted, query, (item) => String(item.retired) === query.retired && wanted(item));
}
