import { Readable } from 'node:stream';
import { Logger } from '@nestjs/common';
import type { SheetFormat } from '@roomlog/contracts';
import { CSV_TYPE, WORKBOOK_TYPE, writeCsv, writeWorkbook, type Pages, type Sheet } from '@roomlog/sheets';
import type { FastifyReply } from 'fastify';

export interface ExportFile {
  readonly type: string;
  readonly extension: string;
  readonly content: AsyncIterable<string | Uint8Array>;
}

/** For OpenAPI. */
export const SHEET_TYPES = ['text/csv', WORKBOOK_TYPE];

export function sheetFile<Item>(
  sheet: Sheet<Item>,
  pages: Pages<Item>,
  { format, separator }: SheetFormat,
): ExportFile {
  return format === 'csv'
    ? { type: CSV_TYPE, extension: format, content: writeCsv(sheet, pages, separator) }
    : { type: WORKBOOK_TYPE, extension: format, content: writeWorkbook(sheet, pages) };
}

/**
 * If its content fails, Fastify cuts the connection before the last chunk, which every HTTP client reports.
 * @param name ids and dates, and never a user's words: a browser keeps a list of its downloads
 */
export function download(reply: FastifyReply, name: readonly (string | undefined)[], file: ExportFile): Readable {
  const safeName = name.flatMap((part) => part?.match(/\w+/g) ?? []).join('-');
  void reply.type(file.type).header('content-disposition', `attachment; filename="${safeName}.${file.extension}"`);
  const stream = Readable.from(file.content, { objectMode: false });
  stream.on('error', (error) => new Logger('HTTP').error(`An export failed: ${error.stack}`));
  // For a HEAD request Fastify would read it to its end.
  reply.raw.once('close', () => stream.destroy());
  return stream;
}
