import type { DirectoryQuery, Page, PageQuery } from '@roomlog/contracts';
import { invalid } from './problem.js';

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

/** A page of what is in start order. Its cursor is a start and an id, so it holds its place while items come and go. */
export function pageByStart<Item>(
  sorted: readonly Item[],
  query: PageQuery,
  keyOf: (item: Item) => StartKey,
): Page<Item> {
  const after = startKeyIn(query);
  const rest = after ? sorted.filter((item) => compareStarts(keyOf(item), after) > 0) : sorted;
  const last = rest.length > query.limit ? rest[query.limit - 1] : undefined;
  return { items: rest.slice(0, query.limit), next: last ? cursorAt(keyOf(last)) : null };
}

export interface StartKey {
  readonly start: number;
  readonly id: string;
}

export const compareStarts = (a: StartKey, b: StartKey): number =>
  a.start - b.start || Number(a.id > b.id) - Number(a.id < b.id);

export const cursorAt = ({ start, id }: StartKey): string => `${start}-${id}`;

export function startKeyIn({ cursor }: PageQuery): StartKey | undefined {
  if (cursor === undefined) return undefined;
  const [, start, id] = /^(\d{1,15})-([\w-]+)$/.exec(cursor) ?? [];
  if (!id) throw invalid({ field: 'cursor', message: 'must be the "next" of an earlier page' });
  return { start: Number(start), id };
}

/** A page of what is in service or of what is retired. */
export function pageOfDirectory<Item extends { id: string; retired: boolean }>(
  sorted: readonly Item[],
  query: DirectoryQuery,
  wanted: (item: Item) => boolean = () => true,
): Page<Item> {
  return pageById(sorted, query, (item) => String(item.retired) === query.retired && wanted(item));
}
