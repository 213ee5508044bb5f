import { locale } from '../../language.js';
import type { Entry } from './EntryTable.js';

const collator = new Intl.Collator(locale, { numeric: true });
const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .replaceAll(/\p{Diacritic}/gu, '')
    .toLowerCase();

/** The entries that hold every word, whatever its case and accents, in the order of their names. */
export function matching<Item extends Entry>(
  items: Item[],
  search: string,
  keywords?: (item: Item) => string[],
): Item[] {
  const words = plain(search).split(/\s+/);
  return items
    .filter((item) => {
      const text = plain([item.name, item.id, ...(keywords?.(item) ?? [])].join(' '));
      return words.every((word) => text.includes(word));
    })
    .toSorted((a, b) => collator.compare(a.name, b.name));
}
