import { t } from 'i18next';
import type { Session } from '../sessions.js';
import { readSession, type Cells } from './cells.js';
import { orderShownBy, type DateOrder } from './dates.js';
import { AmbiguousDate, Fault } from './fault.js';
import { columnOf, COLUMNS, tableIn, type Column } from './table.js';
import { datesIn } from './times.js';

export interface Sheet {
  sessions: Session[];
  /** Each names its row, as the spreadsheet counts them. */
  faults: string[];
  /** The headings of the columns that are not read. */
  ignored: string[];
  /** Nothing shows whether its dates have the day or the month first. */
  needsOrder: boolean;
}

const LISTS: readonly Column[] = ['speakers', 'needs', 'equipment'];

/** A row of dashes is as empty as one of blanks. */
const saysSomething = (cell: string): boolean => /[^\s\p{P}`=]/u.test(cell);

const inRow = (place: number, cause: string): string => t('Row {{row}}: {{cause}}', { row: place + 1, cause });

function cellsOf(row: readonly string[], columns: readonly (Column | undefined)[]): Cells {
  const entries = COLUMNS.map((column) => {
    const text = row.filter((_, place) => columns[place] === column).join('\n');
    // In a list, each line of a cell is an item.
    const line = LISTS.includes(column) ? text.trim().replaceAll(/[\r\n]+/g, ';') : text;
    return [column, line.replaceAll(/\s+/g, ' ').trim()];
  });
  return Object.fromEntries(entries) as Cells;
}

/** Reads sessions from what a spreadsheet puts on the clipboard, or saves as CSV. */
export function readSheet(text: string, chosenOrder?: DateOrder): Sheet {
  const sheet: Sheet = { sessions: [], faults: [], ignored: [], needsOrder: false };
  const table = tableIn(text);
  if (!table) return { ...sheet, faults: [t('No header was found. Copy it too: one column must be called "title".')] };
  const headings = table.rows[table.header] ?? [];
  const columns = headings.map(columnOf);
  const twice = columns.find((column, place) => column && !LISTS.includes(column) && columns.indexOf(column) < place);
  if (twice) {
    const [one, other] = headings.filter((heading) => columnOf(heading) === twice);
    const cause = t('"{{one}}" and "{{other}}" mean the same. Rename or remove one.', { one, other });
    return { ...sheet, faults: [inRow(table.header, cause)] };
  }
  sheet.ignored = headings.filter((heading, place) => heading && !columns[place]);

  // A printed programme repeats its header on each page.
  const rows = [...table.rows.entries()]
    .filter(([place, row]) => place > table.header && row.some(saysSomething) && String(row) !== String(headings))
    .map(([place, row]) => ({ place, cells: cellsOf(row, columns), spills: row.slice(headings.length).some(Boolean) }));
  const order = chosenOrder ?? orderShownBy(rows.flatMap(({ cells }) => datesIn(cells)));
  for (const { place, cells, spills } of rows) {
    try {
      if (spills)
        throw new Fault(t('It has more cells than the header. Put text with a separator in quotation marks.'));
      sheet.sessions.push(readSession(cells, order));
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      sheet.faults.push(inRow(place, error.message));
      sheet.needsOrder ||= error instanceof AmbiguousDate;
    }
  }
  if (table.unclosed) sheet.faults.push(inRow(table.rows.length, t('A quotation mark is never closed.')));
  else if (rows.length === 0) sheet.faults.push(t('There are no sessions below the header.'));
  return sheet;
}
