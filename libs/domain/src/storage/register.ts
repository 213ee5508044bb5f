import { fromCounted, toCounted, type Counted } from './columns.js';
import { squeeze, unsqueeze } from './squeeze.js';
import { readTable, toTable, type Table } from './table.js';

/** A register as plain data: its pages. */
export type PackedRegister = Map<string, string>;

type Page = [ids: Counted, items: Table];

interface OpenPage<Item> {
  readonly bytes: string;
  readonly ids: readonly string[];
  readonly itemAt: (at: number) => Item;
}

/** Ids count up, so a page holds up to a hundred that were given at about the same time, or the dates of ten series. */
function pageOf(id: string): string {
  const dash = id.indexOf('-');
  return dash > 0 && /^[A-Z]+\d+-/.test(id) ? `${id.slice(0, dash - 1)}-` : id.slice(0, -2);
}

function file(id: string, byPage: Map<string, string[]>): void {
  const key = pageOf(id);
  const ids = byPage.get(key);
  if (ids) ids.push(id);
  else byPage.set(key, [id]);
}

/**
 * Items by their id. Most bookings are never looked at again, so they are packed into pages. They then take a few bytes, and
 * next to nothing of a start or of the garbage collector's time.
 */
export class Register<Item> {
  /** What has changed since it was last packed. Nothing stands for an item that is gone. */
  readonly #loose = new Map<string, Item | undefined>();
  readonly #pages: PackedRegister;
  /** The ids that were added since their pages were last packed, by page, with the oldest first. */
  readonly #fresh = new Map<string, string[]>();
  #freshCount = 0;
  #lastRead: OpenPage<Item> | undefined;

  constructor(pages: PackedRegister = new Map()) {
    this.#pages = pages;
  }

  get(id: string): Item | undefined {
    const item = this.#loose.get(id);
    if (item || this.#pages.size === 0 || this.#loose.has(id)) return item;
    const page = this.#open(pageOf(id));
    const at = page?.ids.indexOf(id) ?? -1;
    return at < 0 ? undefined : page?.itemAt(at);
  }

  set(id: string, item: Item): void {
    this.#loose.set(id, item);
  }

  /** For one that has just been given its id. */
  add(id: string, item: Item): void {
    this.set(id, item);
    file(id, this.#fresh);
    this.#freshCount += 1;
  }

  delete(id: string): void {
    this.#loose.set(id, undefined);
  }

  /** Reads every page. */
  all(): Map<string, Item> {
    const packed = [...this.#pages.keys()].flatMap((key) => this.#open(key)?.ids ?? []);
    const items = new Map<string, Item>();
    for (const id of [...packed, ...this.#loose.keys()].toSorted()) {
      const item = this.get(id);
      if (item) items.set(id, item);
    }
    return items;
  }

  /** Packs what was added, but for the newest few. Changes are scattered over many pages, and so wait for `pack`. */
  packAllBut(newest: number): void {
    for (const [key, ids] of this.#fresh) {
      if (this.#freshCount <= newest) return;
      this.#write(key, ids);
    }
  }

  /** It costs as much as has changed. The answer is the register's own map, so copy it before the next change. */
  pack(): PackedRegister {
    const changed = new Map<string, string[]>();
    for (const id of this.#loose.keys()) file(id, changed);
    for (const [key, ids] of changed) this.#write(key, ids);
    return this.#pages;
  }

  #write(key: string, changed: readonly string[]): void {
    this.#freshCount -= this.#fresh.get(key)?.length ?? 0;
    this.#fresh.delete(key);
    let items: Map<string, Item> | undefined;
    for (const id of changed) {
      if (!this.#loose.has(id)) continue;
      const item = this.#loose.get(id);
      items ??= this.#itemsIn(key);
      if (item) items.set(id, item);
      else items.delete(id);
      this.#loose.delete(id);
    }
    if (!items) return;
    if (items.size === 0) return void this.#pages.delete(key);
    const page: Page = [toCounted([...items.keys()]), toTable([...items.values()])];
    this.#pages.set(key, squeeze(page));
  }

  #itemsIn(key: string): Map<string, Item> {
    const page = this.#open(key);
    return new Map(page?.ids.map((id, at) => [id, page.itemAt(at)]));
  }

  #open(key: string): OpenPage<Item> | undefined {
    const bytes = this.#pages.get(key);
    if (!bytes) return undefined;
    if (bytes === this.#lastRead?.bytes) return this.#lastRead;
    const [counted, items] = unsqueeze(bytes) as Page;
    return (this.#lastRead = { bytes, ids: fromCounted(counted), itemAt: readTable(items) as (at: number) => Item });
  }
}
