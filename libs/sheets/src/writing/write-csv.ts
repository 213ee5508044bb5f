import type { Separator } from '@roomlog/contracts';
import { stringify } from 'csv-stringify/sync';
import { guarded } from './formula-guard.js';
import type { Pages, Sheet, SheetCell } from './sheet.js';

export const CSV_TYPE = 'text/csv; charset=utf-8';

const DELIMITERS: Record<Separator, string> = { comma: ',', semicolon: ';', tab: '\t' };

/** The one form that Excel takes for a date in every country. */
export const clockText = (clock: Date): string =>
  clock
    .toISOString()
    .slice(0, clock.getUTCSeconds() === 0 ? 16 : 19)
    .replace('T', ' ');

function textOf(cell: SheetCell): string {
  if (typeof cell === 'string') return guarded(cell);
  return cell instanceof Date ? clockText(cell) : String(cell ?? '');
}

/** Excel reads UTF-8 only after a byte order mark, and overlooks that in a file with a `sep=` line, so there is none. */
export async function* writeCsv<Item>(
  { columns }: Sheet<Item>,
  pages: Pages<Item>,
  separator: Separator = 'comma',
): AsyncGenerator<string> {
  // A spreadsheet may split at another separator than the one that was asked for.
  const options = { delimiter: DELIMITERS[separator], record_delimiter: '\r\n', quoted_match: /[\r\n,;\t]/ };
  yield stringify([columns.map(({ heading }) => heading)], { ...options, bom: true });
  for await (const items of pages) {
    const rows = items.map((item) => columns.map(({ cell }) => textOf(cell(item))));
    if (rows.length > 0) yield stringify(rows, options);
  }
}
