import type { ImportLine, ProblemView } from '@roomlog/contracts';
import { Problem } from '../http/problem.js';
import type { Import } from './importer.js';

const lineOf = (line: ImportLine): string => `${JSON.stringify(line)}\n`;

/** The report as the work goes on. Its status has been sent by then, so a problem is its last line. */
export async function* asLines({ start, batches, counts }: Import, position: () => string): AsyncIterable<string> {
  yield lineOf({ type: 'start', ...start });
  try {
    for await (const rows of batches) yield lineOf({ type: 'rows', ...counts, rows });
    yield lineOf({ type: 'end', ...counts, position: position() });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    yield lineOf({ type: 'problem', problem: error.body as ProblemView });
  }
}

/** The report as one JSON text. It is kept in pieces, as a million rows would hold up the site if they were written at once. */
export async function asWhole({ start, batches, counts }: Import, isWanted: () => boolean): Promise<Buffer[]> {
  const pieces: Buffer[] = [];
  for await (const rows of batches) {
    if (!isWanted()) return [];
    if (rows.length > 0) pieces.push(Buffer.from((pieces.length > 0 ? ',' : '') + JSON.stringify(rows).slice(1, -1)));
  }
  const head = JSON.stringify({ ...counts, ...start, rows: [] }).slice(0, -']}'.length);
  return [Buffer.from(head), ...pieces, Buffer.from(']}')];
}
