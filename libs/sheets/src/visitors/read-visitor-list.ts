import { MAX_VISITORS, visitor, type VisitorList } from '@roomlog/contracts';
import { DECLARED_DELIMITER, DELIMITERS, rowsOf } from '../reading/csv-grid.js';
import { isBroken, type Row } from '../reading/grid.js';
import { HEADER_WITHIN } from '../reading/header.js';
import { columnsIn, countOf, entryIn, hasNames, type Columns } from './columns.js';
import { findInLines, saysSomething, type Finding } from './loose-lines.js';

const columnsOf = (row: Row): Columns | undefined => (isBroken(row) ? undefined : columnsIn(row));

/** Mail programs and phones put them around addresses and numbers. */
const INVISIBLE = /[\u200B\u200E\u200F\u202A-\u202E\u2066-\u2069\uFEFF]/g;
const NO_NAMES = 'This header has no column for the names. Call theirs "Name".';
const TOO_LONG = `A list can have ${MAX_VISITORS} people. Split it.`;

const tooLong = (): VisitorList => ({ visitors: [], problems: [{ text: '', detail: TOO_LONG }] });

/** By the delimiter and the row that give the most known headings. One alone heads a list of loose lines. */
function findAll(text: string): Finding[] {
  const top = text.split(/\r\n?|\n/, 4 * HEADER_WITHIN).join('\n');
  const trials = DELIMITERS.flatMap((delimiter) =>
    rowsOf(top, delimiter).map((row, index) => ({ delimiter, row, index, columns: columnsOf(row) })),
  );
  const width = ({ row }: { row: Row }): number => (isBroken(row) ? 0 : row.filter(Boolean).length);
  const [best] = trials.toSorted((a, b) => countOf(b.columns) - countOf(a.columns) || width(b) - width(a));
  if (!best?.columns) return findInLines(text);
  if (width(best) === 1) return findInLines(text).filter((finding) => !columnsIn([finding.text]));
  const { delimiter, row: header, index, columns } = best;
  if (!isBroken(header) && !hasNames(columns)) return [{ text: header.join(', '), entry: NO_NAMES }];
  return rowsOf(text, delimiter)
    .slice(index + 1)
    .flatMap((row): Finding | [] => {
      if (isBroken(row)) return { text: '', entry: row.problem };
      const isHeaderAgain = countOf(columnsIn(row)) === countOf(columns);
      return isHeaderAgain || !row.some(saysSomething)
        ? []
        : { text: row.filter(Boolean).join(', '), entry: entryIn(row, columns) };
    });
}

const tidy = (field: string, value = ''): string =>
  (field === 'email' ? value.replace(/^mailto:/i, '') : value).replaceAll(/\s+/g, ' ').trim();

/** Reads people from what was pasted: a mail's recipients, a spreadsheet's cells, or a name on each line. */
export function readVisitorList(pasted: string): VisitorList {
  const whole = pasted.replaceAll(INVISIBLE, '').replace(DECLARED_DELIMITER, '');
  // Each line costs far more to read than to count. Empty rows of a spreadsheet cost nothing.
  const lines = whole.split(/\r\n?|\n/).filter((line) => /[^\s,;|]/.test(line));
  if (lines.length > 2 * MAX_VISITORS) return tooLong();
  const list: VisitorList = { visitors: [], problems: [] };
  for (const { text, entry } of findAll(lines.join('\n'))) {
    const fields = Object.entries(typeof entry === 'string' ? {} : entry).map(([field, value]) => [
      field,
      tidy(field, value),
    ]);
    const { data, error } = visitor.safeParse(Object.fromEntries(fields.filter(([, value]) => value)));
    const [issue] = error?.issues ?? [];
    const flaw = issue?.code === 'invalid_type' ? 'It has no name.' : `Its ${issue?.path.join()} ${issue?.message}.`;
    if (data) list.visitors.push(data);
    else list.problems.push({ text: text.slice(0, 200), detail: typeof entry === 'string' ? entry : flaw });
    if (list.visitors.length + list.problems.length > MAX_VISITORS) return tooLong();
  }
  return list;
}
