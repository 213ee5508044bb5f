// The entry of the process that `workbookGrids` starts.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { hasText, ROWS_AT_ONCE } from './grid.js';

export interface WorkbookQuestion {
  readonly bytes: Uint8Array;
  readonly mostBytes: number;
}

/** The rows come as pieces of JSON, so that the site can take them in one at a time. */
export type WorkbookAnswer = { name: string; pieces: string[] }[] | 'too-large' | { damage: string };

const DAY = 86_400_000;

/** A time without a date, or a duration, counts from the first day of either of Excel's calendars. */
function textOfDate(date: Date): string {
  if (Number.isNaN(date.getTime()) || date.getUTCFullYear() > 9998) return '#DATE!';
  const wall = Math.round(date.getTime() / 1000) * 1000;
  const iso = new Date(wall).toISOString();
  if (wall >= Date.UTC(1905, 0)) return iso.slice(0, 19);
  const elapsed = wall - (wall >= Date.UTC(1904, 0) ? Date.UTC(1904, 0) : Date.UTC(1899, 11, 30));
  return `${Math.floor((24 * elapsed) / DAY)}${iso.slice(13, 19)}`;
}

function textOf(cell: unknown): string {
  if (cell instanceof Date) return textOfDate(cell);
  return typeof cell === 'string' || typeof cell === 'number' || typeof cell === 'boolean' ? String(cell) : '';
}

/** The reader would unpack anything, so it is handed only what was unpacked here, within the limit. */
function unpacked({ bytes, mostBytes }: WorkbookQuestion): Uint8Array | undefined {
  let size = 0;
  // fflate fills no more than the size that a part declares.
  const parts = unzipSync(bytes, {
    filter: (part) =>
      /\.xml(\.rels)?$/.test(part.name) && (size += Math.max(part.size, part.originalSize)) <= mostBytes,
  });
  if (size > mostBytes) return undefined;
  const workbook = parts['xl/workbook.xml'];
  // LibreOffice writes "true", and the reader knows only "1": every date would be four years early.
  if (workbook) parts['xl/workbook.xml'] = strToU8(strFromU8(workbook).replace('date1904="true"', 'date1904="1"'));
  return zipSync(parts, { level: 0 });
}

async function answer(question: WorkbookQuestion): Promise<WorkbookAnswer> {
  const archive = unpacked(question);
  if (!archive) return 'too-large';
  return (await readXlsxFile(archive)).map(({ sheet, data }) => {
    const pieces: string[] = [];
    for (let at = 0; at < data.length; at += ROWS_AT_ONCE) {
      const rows = data.slice(at, at + ROWS_AT_ONCE).map((row) => row.map(textOf));
      pieces.push(JSON.stringify(rows.filter(hasText)));
    }
    return { name: sheet, pieces };
  });
}

// While it listens it stays, so that the whole answer is sent.
process.on('message', (question: WorkbookQuestion) => {
  void answer(question)
    .catch((error: Error): WorkbookAnswer => ({ damage: error.message.slice(0, 200) }))
    .then((given) => process.send?.(given));
});
