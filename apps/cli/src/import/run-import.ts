import { readFile, stat } from 'node:fs/promises';
import { IMPORT_TYPES, MAX_IMPORT_MEBIBYTES } from '@roomlog/contracts';
import { UsageError } from '../flags.js';
import { withProgressBar } from '../progress-bar.js';
import { tokenOf } from '../site-flags.js';
import { queryOf, type ImportFlags } from './import-flags.js';
import { ReportFile } from './report-file.js';
import { sendFile } from './send-file.js';
import { Summary } from './summary.js';

const SOME_REFUSED = 2;

function typeOf(file: string): string {
  if (/\.(ics|ical|icalendar)$/i.test(file)) return IMPORT_TYPES.ics;
  return /\.xlsx$/i.test(file) ? IMPORT_TYPES.xlsx : IMPORT_TYPES.csv;
}

async function bytesOf(file: string, report: string | undefined): Promise<Buffer> {
  const [own, other] = await Promise.all([stat(file), report ? stat(report).catch(() => undefined) : undefined]);
  if (own.size > MAX_IMPORT_MEBIBYTES * 1024 * 1024)
    throw new UsageError(`a file can be ${MAX_IMPORT_MEBIBYTES} MiB at most: split ${file}`);
  if (own.ino === other?.ino && own.dev === other.dev) throw new UsageError(`the report would overwrite ${file}`);
  return readFile(file);
}

export async function runImport(file: string, flags: ImportFlags): Promise<{ words: string; exitCode: number }> {
  const bytes = await bytesOf(file, flags.report);
  const sending = { url: flags.url, token: await tokenOf(flags), query: queryOf(flags), type: typeOf(file), bytes };
  await using report = flags.report ? await ReportFile.create(flags.report) : undefined;
  const summary = new Summary();
  await withProgressBar(flags.dryRun ? 'Trying' : 'Importing', async (progress) => {
    for await (const line of sendFile(sending)) {
      summary.add(line);
      if (line.type === 'rows') await report?.add(line.rows);
      progress(summary.done, summary.start.total);
    }
  });
  return { words: summary.inWords(), exitCode: summary.counts.refused > 0 ? SOME_REFUSED : 0 };
}
