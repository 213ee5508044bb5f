import { squeeze, unsqueeze } from './squeeze.js';

/** A register as plain data. */
export interface PackedRegister<Item> {
  /** What has changed since it was last packed, or must stay at hand. Nothing stands for an item that is gone. */
  readonly loose: Map<string, Item | undefined>;
  readonly pages: Map<string, Uint8Array>;
}

/** Ids count up, so a page holds up to a hundred that were given at about the same time. */
const pageOf = (id: string): string => id.slice(0, -2);

/**
 * Items by their id. Most bookings are never looked at again, so they are packed into pages, of a line for each. They then take
 * a few bytes, and nothing of a start or of the garbage collector's time.
 */
export class Register<Item> {
  readonly #loose: PackedRegister<Item>['loose'];
  readonly #pages: PackedRegister<Item>['pages'];
  #lastRead: { readonly page: Uint8Array; readonly text: string } | undefined;

  constructor({ loose, pages }: PackedRegister<Item> = { loose: new Map(), pages: new Map() }) {
    this.#loose = loose;
    this.#pages = pages;
  }

  get(id: string): Item | undefined {
    const item = this.#loose.get(id);
    if (item || this.#pages.size === 0 || this.#loose.has(id)) return item;
    const [text, lead] = [this.#textOf(pageOf(id)), `\n${id}\t`];
    const at = text.indexOf(lead);
    return at < 0 ? undefined : (JSON.parse(text.slice(at + lead.length, text.indexOf('\n', at + 1))) as Item);
  }

  set(id: string, item: Item): void {
    this.#loose.set(id, item);
  }

  delete(id: string): void {
    this.#loose.set(id, undefined);
  }

  /** Reads every page. */
  all(): Map<string, Item> {
    const packed = [...this.#pages.keys()].flatMap((page) => [...this.#linesOf(page).keys()]);
    const items = new Map<string, Item>();
    for (const id of [...packed, ...this.#loose.keys()].toSorted()) {
      const item = this.get(id);
      if (item) items.set(id, item);
    }
    return items;
  }

  /** It costs as much as has changed. The answer shares the register's own maps, so copy it before the next change. */
  pack(staysLoose: (item: Item) => boolean = () => false): PackedRegister<Item> {
    const changed = new Map<string, string[]>();
    for (const [id, item] of this.#loose) {
      if (item && staysLoose(item)) continue;
      const ids = changed.get(pageOf(id));
      if (ids) ids.push(id);
      else changed.set(pageOf(id), [id]);
    }
    for (const [page, ids] of changed) {
      const lines = this.#linesOf(page);
      for (const id of ids) {
        const item = this.#loose.get(id);
        if (item) lines.set(id, `${id}\t${JSON.stringify(item)}`);
        else lines.delete(id);
        this.#loose.delete(id);
      }
      if (lines.size > 0) this.#pages.set(page, squeeze(['', ...lines.values(), ''].join('\n')));
      else this.#pages.delete(page);
    }
    return { loose: this.#loose, pages: this.#pages };
  }

  #linesOf(page: string): Map<string, string> {
    const lines = this.#textOf(page).split('\n').slice(1, -1);
    return new Map(lines.map((line) => [line.slice(0, line.indexOf('\t')), line]));
  }

  #textOf(key: string): string {
    const page = this.#pages.get(key);
    if (!page) return '';
    if (page !== this.#lastRead?.page) this.#lastRead = { page, text: unsqueeze(page) };
    return this.#lastRead.text;
  }
}
