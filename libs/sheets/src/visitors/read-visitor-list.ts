import { MAX_VISITORS, visitor, type VisitorList } from '@roomlog/contracts';
import { DECLARED_DELIMITER, DELIMITERS, rowsOf } from '../reading/csv-grid.js';
import { isBroken, type Row } from '../reading/grid.js';
import { HEADER_WITHIN } from '../reading/header.js';
import { columnsIn, entryIn, type Columns } from './columns.js';
import { findInLines, type Finding } from './loose-lines.js';

const columnsOf = (row: Row): Columns | undefined => (isBroken(row) ? undefined : columnsIn(row));
const countOf = (columns: Columns = {}): number => Object.values(columns).filter((index) => index !== undefined).length;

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
  const { delimiter, index, columns } = best;
  return rowsOf(text, delimiter)
    .slice(index + 1)
    .flatMap((row): Finding | [] => {
      if (isBroken(row)) return { text: '', entry: row.problem };
      const isHeaderAgain = countOf(columnsIn(row)) === countOf(columns);
      return isHeaderAgain ? [] : { text: row.filter(Boolean).join(', '), entry: entryIn(row, columns) };
    });
}

const tidy = (field: string, value = ''): string =>
  (field === 'email' ? value.replace(/^mailto:/i, '') : value).replaceAll(/\s+/g, ' ').trim();

/** Reads people from what was pasted: a mail's recipients, a spreadsheet's cells, or a name on each line. */
export function readVisitorList(pasted: string): VisitorList {
  const list: VisitorList = { visitors: [], problems: [] };
  for (const { text, entry } of findAll(pasted.replace(/^\uFEFF/, '').replace(DECLARED_DELIMITER, ''))) {
    const fields = Object.entries(typeof entry === 'string' ? {} : entry).map(([field, value]) => [
      field,
      tidy(field, value),
    ]);
    const { data, error } = visitor.safeParse(Object.fromEntries(fields.filter(([, value]) => value)));
    const [issue] = error?.issues ?? [];
    const flaw = issue?.code === 'invalid_type' ? 'It has no name.' : `Its ${issue?.path.join()} ${issue?.message}.`;
    if (data) list.visitors.push(data);
    else list.problems.push({ text: text.slice(0, 200), detail: typeof entry === 'string' ? entry : flaw });
    if (list.visitors.length + list.problems.length > MAX_VISITORS)
      return { visitors: [], problems: [{ text: '', detail: `A list can have ${MAX_VISITORS} people. Split it.` }] };
  }
  return list;
}
