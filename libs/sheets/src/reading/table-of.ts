import { quoted, UnreadableFile } from '@roomlog/calendar';
import { settleConventions } from './conventions.js';
import { csvGrid } from './csv-grid.js';
import { csvText } from './csv-text.js';
import { forEachInTurns, isBroken, type Grid } from './grid.js';
import { findHeader, isOtherHeader, type Header } from './header.js';
import { RowCells } from './row-cells.js';
import { itemsOf } from './row-item.js';
import {
  UnreadableTable,
  type Mapping,
  type Table,
  type TableField,
  type TableOptions,
  type TableOutline,
} from './table.js';
import { workbookGrids } from './workbook-grids.js';

const ZIP = '504b0304';
const OLD_OFFICE = 'd0cf11e0';

interface Sheet extends Pick<TableOutline, 'sheets' | 'sheet'> {
  readonly grid: Grid;
}

const listed = (names: readonly string[]): string =>
  names.slice(0, 30).map(quoted).join(', ') + (names.length > 30 ? ' and more' : '');

async function sheetOf(bytes: Uint8Array, { sheet, mapping = {} }: TableOptions): Promise<Sheet> {
  const grids = await workbookGrids(bytes);
  const sheets = [...grids.keys()];
  const ask = (message: string): never => {
    throw new UnreadableTable(message, 'sheet', { columns: [], mapping: {}, sheets });
  };
  if (sheet !== undefined) {
    return {
      sheets,
      sheet,
      grid: grids.get(sheet) ?? ask(`No sheet is called ${quoted(sheet)}. Set sheet to one of ${listed(sheets)}.`),
    };
  }
  const filled = [...grids].filter(([, grid]) => grid.length > 0);
  const timetables = filled.filter(([, grid]) => {
    const { index, mapping: found } = findHeader(grid, mapping);
    return (found.start ?? found.date) !== undefined && grid.length > index + 1;
  });
  const likely = timetables.length > 0 ? timetables : filled;
  if (likely.length > 1)
    ask(`Several sheets could hold the bookings: ${listed(likely.map(([name]) => name))}. Set sheet to one of them.`);
  return { sheets, sheet: likely[0]?.[0], grid: likely[0]?.[1] ?? [] };
}

async function open(bytes: Uint8Array, options: TableOptions): Promise<Sheet> {
  const signature = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  if (signature === ZIP) return sheetOf(bytes, options);
  if (signature === OLD_OFFICE) {
    throw new UnreadableFile(
      'The file is an old xls workbook, or has a password. Save it as xlsx without one, or as CSV.',
    );
  }
  return { grid: await csvGrid(csvText(bytes, options.encoding), options.mapping ?? {}) };
}

/** What is wrong with the columns. A file may do without rooms or titles, if the mapping says so. */
function gapIn({ mapping }: Header, chosen: Mapping, hasEnds: boolean): string | undefined {
  for (const [field, heading] of Object.entries(chosen) as [TableField, string][]) {
    if (heading && mapping[field] === undefined) return `No column is called ${quoted(heading)}.`;
  }
  const missing = Object.entries({
    room: mapping.room ?? mapping.roomId ?? chosen.room,
    start: mapping.start ?? mapping.date,
    end: mapping.end ?? mapping.endDate ?? mapping.duration ?? (hasEnds || undefined),
    title: mapping.title ?? chosen.title,
  }).flatMap(([field, column]) => (column === undefined ? field : []));
  return missing.length > 0 ? `No column was found for: ${missing.join(', ')}.` : undefined;
}

/** The rows of a second table would be lost as titles, or be read by the wrong headings. A header may have two lines. */
function requireOneTable(grid: Grid, header: Header): Promise<void> {
  return forEachInTurns(grid, (row, index) => {
    if (Math.abs(index - header.index) <= 1 || isBroken(row) || !isOtherHeader(row, header)) return;
    const both = `one has the columns ${listed(header.columns)}, and another ${listed(row)}`;
    throw new UnreadableFile(`The file holds several tables: ${both}. Save each as a file of its own.`);
  });
}

export async function tableOf(bytes: Uint8Array, options: TableOptions): Promise<Table> {
  const { mapping: chosen = {} } = options;
  const { grid, ...place } = await open(bytes, options);
  if (grid.length === 0) throw new UnreadableFile('The file is empty.');
  const header = findHeader(grid, chosen);
  await requireOneTable(grid, header);
  const { index, columns, mapping } = header;
  const outline = { columns, mapping, ...place };
  const headings = grid[index];
  // Files that were joined, or laid out in pages, repeat their header.
  const rows = grid
    .slice(index + 1)
    .filter((row) => isBroken(row) || !headings || isBroken(headings) || headings.some((cell, at) => cell !== row[at]));

  const reader = new RowCells(header);
  const hasEnds = rows.slice(0, 100).some((row) => !isBroken(row) && reader.end(row).clock !== undefined);
  const gap = gapIn(header, chosen, hasEnds);
  if (gap) {
    const message = `${gap} The columns are ${listed(columns)}. Set mapping to say which is which.`;
    throw new UnreadableTable(message, 'mapping', outline);
  }
  const conventions = await settleConventions(rows, reader, options, outline);
  return { ...outline, size: rows.length, items: { [Symbol.iterator]: () => itemsOf(rows, reader, conventions) } };
}
