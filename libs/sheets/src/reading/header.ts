import { isBroken, type Cells, type Grid } from './grid.js';
import { keyOf, USUAL_HEADINGS } from './headings.js';
import type { Mapping, TableField } from './table.js';
import { readWrittenTime } from './written-time.js';

/** How many rows of titles may stand above it. */
export const HEADER_WITHIN = 50;

const MOST_COLUMNS = 500;

export interface Header {
  /** Its place in the grid, or -1 if the file has none. */
  readonly index: number;
  readonly columns: readonly string[];
  readonly mapping: Mapping;
  /** How many of its headings mean something. */
  readonly known: number;
}

const UNNAMED = /^Column [A-Z]+$/;

const lettersOf = (index: number): string =>
  (index < 26 ? '' : lettersOf(Math.floor(index / 26) - 1)) + String.fromCodePoint(65 + (index % 26));

function columnsOf(cells: Cells): string[] {
  const taken = new Set<string>();
  for (const [index, cell] of cells.entries()) {
    let name = cell.replaceAll(/\s+/g, ' ') || `Column ${lettersOf(index)}`;
    while (taken.has(name)) name += ` (${lettersOf(index)})`;
    taken.add(name);
  }
  return [...taken];
}

function mappingOf(columns: readonly string[], chosen: Mapping): Mapping {
  const mapping: Partial<Record<TableField, string>> = {};
  const free = new Map(columns.map((column) => [column, keyOf(column)]));
  const take = (field: TableField, wanted: readonly string[]): void => {
    const usual = [...free].filter(([, key]) => wanted.includes(key));
    const [column] = usual.toSorted(([, a], [, b]) => wanted.indexOf(a) - wanted.indexOf(b))[0] ?? [];
    if (column !== undefined && free.delete(column)) mapping[field] = column;
  };
  for (const [field, heading] of Object.entries(chosen) as [TableField, string][]) {
    if (columns.includes(heading)) {
      mapping[field] = heading;
      free.delete(heading);
    } else if (heading) take(field, [keyOf(heading)]);
  }
  for (const [field, usual] of Object.entries(USUAL_HEADINGS) as [TableField, string[]][]) {
    if (chosen[field] === undefined) take(field, usual);
  }
  return mapping;
}

function headerAt(index: number, cells: Cells, chosen: Mapping): Header {
  const columns = columnsOf(cells);
  const mapping = mappingOf(columns, chosen);
  return { index, columns, mapping, known: Object.keys(mapping).length };
}

const wordsOf = (columns: readonly string[]): string =>
  columns.flatMap((column, at) => (UNNAMED.test(column) ? [] : `${at}${keyOf(column)}`)).join();

/** Whether the row heads a table of bookings, with other columns than `header` has. */
export function isOtherHeader(cells: Cells, { columns }: Header): boolean {
  if (cells.length > MOST_COLUMNS || cells.some((cell) => /\d/.test(cell))) return false;
  const { mapping, columns: own } = headerAt(0, cells, {});
  const differs = wordsOf(own) !== wordsOf(columns);
  return differs && Boolean(mapping.room && (mapping.start ?? mapping.date) && mapping.title);
}

const filled = (cells: Cells): number => cells.filter(Boolean).length;

/** The row with the most known headings. If there is none, the first of the fullest, unless that is a booking already. */
export function findHeader(grid: Grid, chosen: Mapping): Header {
  const top = grid.slice(0, HEADER_WITHIN).map((row) => (isBroken(row) ? [] : row.slice(0, MOST_COLUMNS)));
  const hasTime = (cells: Cells): boolean => cells.some((cell) => /[:/.-]/.test(cell) && readWrittenTime(cell));
  const named = top.flatMap((cells, index) => (hasTime(cells) ? [] : headerAt(index, cells, chosen)));
  const [best] = named.toSorted((a, b) => b.known - a.known);
  const fullest = Math.max(0, ...top.map(filled));
  const first = named.find(({ index }) => filled(top[index] ?? []) === fullest);
  if (best && best.known >= 2 && Object.values(best.mapping).some((column) => !UNNAMED.test(column))) {
    return best;
  }
  const firstBooking = top.findIndex((cells) => filled(cells) === fullest && hasTime(cells));
  if (first && (firstBooking < 0 || first.index < firstBooking)) return first;
  const width = Math.max(0, ...top.map(({ length }) => length));
  return headerAt(-1, Array<string>(width).fill(''), chosen);
}
