import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Page, PageQuery } from '@roomlog/contracts';

/** A few milliseconds of work, after which the desks have their turn. */
const limit = 200;

/** The first page is read at once, so that a query which is refused gets its problem, and not a broken file. */
export async function everyPage<Item>(
  read: (paging: PageQuery) => Page<Item> | Promise<Page<Item>>,
): Promise<AsyncIterable<Item[]>> {
  async function* from(first: Page<Item>): AsyncGenerator<Item[]> {
    let page = first;
    yield page.items;
    while (page.next !== null) {
      await nextTurn();
      page = await read({ limit, cursor: page.next });
      yield page.items;
    }
  }
  return from(await read({ limit }));
}

export async function* mapPages<Item, Other>(
  pages: AsyncIterable<Item[]> | Iterable<Item[]>,
  change: (items: Item[]) => Other[],
): AsyncGenerator<Other[]> {
  for await (const items of pages) yield change(items);
}
