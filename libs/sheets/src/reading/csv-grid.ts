import { setImmediate } from 'node:timers/promises';
import { quoted, UnreadableFile } from '@roomlog/calendar';
import { CsvError, parse, type Options } from 'csv-parse/sync';
import { unguarded } from '../writing/formula-guard.js';
import { hasText, isBroken, ROWS_AT_ONCE, type Grid, type Row } from './grid.js';
import { findHeader, HEADER_WITHIN } from './header.js';
import type { Mapping } from './table.js';

export const DELIMITERS = [',', ';', '\t', '|'];
export const DECLARED_DELIMITER = /^"?sep=([^\r\n])"?[,;\t]*(?:\r\n?|\n)/i;
const [CR, LF] = [13, 10];
const LONGEST_LINE = 2 ** 20;
/** Rows are held in memory, where even a short one takes as much as ten cells. */
const MOST_CELLS = 40_000_000;
const MOST_BROKEN = 10;

const tidy = (cell: string): string => unguarded(cell.trim());

interface Stretch {
  readonly rows: Row[];
  /** Of the rows, in bytes. */
  readonly length: number;
  /** What stopped the parser at the row after them. */
  readonly error?: CsvError;
}

function parseStretch(bytes: Buffer, options: Options & { to: number }): Stretch {
  const rows: Row[] = [];
  let [length, records] = [0, 0];
  try {
    parse(bytes, {
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      ltrim: true,
      ...options,
      on_record(record, info) {
        const cells = record.map(tidy);
        if (hasText(cells)) rows.push(cells);
        [length, records] = [info.bytes, info.records];
        return record;
      },
    });
  } catch (error) {
    if (error instanceof CsvError) return { rows, length, error };
    throw error;
  }
  return { rows, length: records < options.to ? bytes.length : length };
}

/** A quote in the middle of a text is part of it. One that is left open spoils its own line, and not those after it. */
function parseMisquoted(bytes: Buffer, delimiter: string, { code }: CsvError): Stretch {
  const line = bytes.subarray(0, bytes.findIndex((byte) => byte === CR || byte === LF) + 1 || bytes.length);
  const attempts = [{ rtrim: true }, { relax_quotes: true }];
  for (const attempt of attempts) {
    const mayGoOn = attempt.rtrim ?? code === 'INVALID_OPENING_QUOTE';
    const stretch = parseStretch(mayGoOn ? bytes : line, { delimiter, to: 1, ...attempt });
    if (!stretch.error) return stretch;
  }
  const problem = `A quotation mark is opened and not closed in ${quoted(line.toString().trim())}.`;
  return { rows: [{ problem }], length: line.length };
}

function* stretchesOf(bytes: Buffer, delimiter: string, to: number): Generator<Row[]> {
  for (let at = 0; at < bytes.length;) {
    const { rows, length, error } = parseStretch(bytes.subarray(at), { delimiter, to });
    at += length;
    if (error) {
      const mended = parseMisquoted(bytes.subarray(at), delimiter, error);
      at += mended.length;
      rows.push(...mended.rows);
    }
    yield rows;
  }
}

/** For a text that is short enough to be read in one go. It gives up after a few broken rows, as each costs a look at all the rest. */
export function rowsOf(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  let broken = 0;
  for (const stretch of stretchesOf(Buffer.from(text), delimiter, ROWS_AT_ONCE)) {
    rows.push(...stretch);
    if ((broken += stretch.filter(isBroken).length) > MOST_BROKEN)
      return [...rows, { problem: 'Too many quotation marks are left open, so the rest was not read.' }];
  }
  return rows;
}

/** The one that gives the best header. */
function delimiterOf(bytes: Buffer, mapping: Mapping): string {
  const trials = DELIMITERS.map((delimiter) => {
    const top: Row[] = [];
    for (const rows of stretchesOf(bytes.subarray(0, 64 * 1024), delimiter, HEADER_WITHIN)) {
      if (top.push(...rows) >= HEADER_WITHIN) break;
    }
    return { delimiter, ...findHeader(top, mapping) };
  });
  return trials.toSorted((a, b) => b.known - a.known || b.columns.length - a.columns.length)[0]?.delimiter ?? ',';
}

function hasEndlessLine(text: string): boolean {
  for (let at = 0; at + LONGEST_LINE < text.length; at += LONGEST_LINE) {
    if (!/[\r\n]/.test(text.slice(at, at + LONGEST_LINE))) return true;
  }
  return false;
}

export async function csvGrid(text: string, mapping: Mapping, mostCells = MOST_CELLS): Promise<Grid> {
  if (hasEndlessLine(text)) throw new UnreadableFile('The file is not a table: it has a line of over a megabyte.');
  const declared = DECLARED_DELIMITER.exec(text);
  const bytes = Buffer.from(text.slice(declared?.[0].length));
  const grid: Row[] = [];
  let cells = 0;
  for (const rows of stretchesOf(bytes, declared?.[1] ?? delimiterOf(bytes, mapping), ROWS_AT_ONCE)) {
    for (const row of rows) cells += Math.max(10, isBroken(row) ? 0 : row.length);
    if (cells > mostCells) throw new UnreadableFile('The file has too many cells to read at once. Split it.');
    grid.push(...rows);
    await setImmediate();
  }
  return grid;
}
