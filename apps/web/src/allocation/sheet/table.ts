import { CsvError, parse } from 'csv-parse/browser/esm/sync';

const HEADINGS = {
  title: ['title', 'session', 'session title', 'session name', 'talk', 'topic', 'subject'],
  size: ['size', 'attendees', 'participants', 'seats', 'capacity'],
  date: ['date', 'day', 'start date'],
  start: ['start', 'starts', 'start time', 'begin', 'from'],
  endDate: ['end date'],
  end: ['end', 'ends', 'end time', 'finish', 'to', 'until'],
  speakers: ['speakers', 'speaker', 'people', 'presenters', 'presenter'],
  layout: ['layout', 'setup', 'set up', 'seating'],
  needs: ['needs', 'amenities', 'requirements'],
  equipment: ['equipment'],
};

export type Column = keyof typeof HEADINGS;
export const COLUMNS = Object.keys(HEADINGS) as Column[];

const DELIMITERS = ['\t', ';', ','];
const HEADER_WITHIN = 30;

/** Whatever its case, its punctuation, and a remark in brackets. */
export function columnOf(heading: string): Column | undefined {
  const words = heading
    .replaceAll(/\(.*?\)/g, '')
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return COLUMNS.find((column) => HEADINGS[column].includes(words?.join(' ') ?? ''));
}

export interface Table {
  /** Every row, the empty ones too, so that they count as in the spreadsheet. */
  readonly rows: string[][];
  /** The header's place among them. */
  readonly header: number;
  /** The rows end early, at a quotation mark that is never closed. */
  readonly unclosed: boolean;
}

function split(text: string, delimiter: string): Omit<Table, 'header'> {
  const rows: string[][] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
      on_record: (cells) => void rows.push(cells.map((cell) => cell.trim())),
    });
  } catch (error) {
    if (error instanceof CsvError) return { rows, unclosed: true };
    throw error;
  }
  return { rows, unclosed: false };
}

const namedIn = ({ rows, header }: Table): number =>
  new Set(rows[header]?.flatMap((cell) => columnOf(cell) ?? [])).size;
const widthOf = ({ rows, header }: Table): number => rows[header]?.length ?? 0;

/** Its header is the row that names most columns, a title among them, with whichever delimiter gives that. */
export function tableIn(text: string): Table | undefined {
  const candidates = DELIMITERS.flatMap((delimiter) => {
    const { rows, unclosed } = split(text, delimiter);
    return rows
      .slice(0, HEADER_WITHIN)
      .flatMap((cells, header) => (cells.map(columnOf).includes('title') ? { rows, header, unclosed } : []));
  });
  return candidates.toSorted((a, b) => namedIn(b) - namedIn(a) || widthOf(b) - widthOf(a))[0];
}
