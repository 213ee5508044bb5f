import { open, type FileHandle } from 'node:fs/promises';
import type { ImportRow } from '@roomlog/contracts';
import { guarded } from '@roomlog/sheets';
import { stringify } from 'csv-stringify/sync';

const columns = [
  'row',
  'result',
  'room',
  'roomId',
  'start',
  'end',
  'title',
  'bookingId',
  'code',
  'detail',
  'clash.bookingId',
  'clash.row',
];
const CSV = { columns, cast: { string: guarded }, record_delimiter: '\r\n', quoted_match: /[\r\n;\t]/ };

const asCsv = (rows: readonly ImportRow[]): string => stringify([...rows], CSV);
const asJsonLines = (rows: readonly ImportRow[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** It is written as the rows come, so after an interruption it has all that were reported. */
export class ReportFile implements AsyncDisposable {
  private constructor(
    private readonly file: FileHandle,
    private readonly format: (rows: readonly ImportRow[]) => string,
  ) {}

  static async create(path: string): Promise<ReportFile> {
    const file = await open(path, 'w');
    if (/\.jsonl$/i.test(path)) return new ReportFile(file, asJsonLines);
    await file.appendFile(stringify([], { ...CSV, header: true, bom: true }));
    return new ReportFile(file, asCsv);
  }

  add(rows: readonly ImportRow[]): Promise<void> {
    return this.file.appendFile(this.format(rows));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.file.close();
  }
}
