import type { ImportRow } from '@roomlog/contracts';
import { saveFile } from '../exports/save-file.js';
import type { Sending } from './send-file.js';

const COLUMNS = ['row', 'room', 'start', 'end', 'title', 'result', 'code', 'detail', 'bookingId'];
const ROWS_AT_ONCE = 2000;

export async function downloadReport(rows: readonly ImportRow[], { file, dryRun }: Sending): Promise<void> {
  const { stringify } = await import('csv-stringify/browser/esm/sync');
  // Without a byte order mark Excel does not read UTF-8.
  const pieces = ['\uFEFF'];
  for (let at = 0; at < rows.length; at += ROWS_AT_ONCE) {
    const options = { columns: COLUMNS, header: at === 0, escape_formulas: true, quoted_match: /[\r\n;\t]/ };
    pieces.push(stringify(rows.slice(at, at + ROWS_AT_ONCE), { ...options, record_delimiter: '\r\n' }));
    // The page goes on answering.
    await new Promise((resolve) => setTimeout(resolve));
  }
  const name = `${file.name.replace(/\.\w+$/, '')}-${dryRun ? 'preview' : 'report'}.csv`;
  saveFile(new Blob(pieces, { type: 'text/csv' }), name);
}
