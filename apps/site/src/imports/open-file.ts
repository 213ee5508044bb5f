import { readCalendar, UnreadableFile, type ScheduleItem } from '@roomlog/calendar';
import { IMPORT_TYPES, LAST_INSTANT, MAX_IMPORT_ROWS, type ImportStart, type Instant } from '@roomlog/contracts';
import { midnightBefore } from '@roomlog/domain';
import { readTable, UnreadableTable, type TableOutline } from '@roomlog/sheets';
import { Problem } from '../http/problem.js';
import type { ImportOptions } from './import-options.js';

export interface Upload {
  readonly type: string;
  readonly bytes: Uint8Array;
}

type Outline = Pick<ImportStart, keyof TableOutline>;

export interface OpenFile {
  readonly items: Iterable<ScheduleItem>;
  readonly outline?: Outline;
}

export function tooMany(most: number, things: string): Problem {
  const detail = `A file can have ${most.toLocaleString('en')} ${things} at most. Nothing was imported: split it.`;
  return new Problem(413, 'payload-too-large', detail);
}

/** Two years, as for any series. They count from today if it has begun, and by the day, so that a dry run finds the same. */
function usualHorizon(first: Instant): Instant {
  const from = new Date(Math.max(first, midnightBefore(Date.now())));
  return Math.min(from.setUTCFullYear(from.getUTCFullYear() + 2), LAST_INSTANT);
}

function viewOf({ columns, mapping, sheets, sheet }: TableOutline): Outline {
  return { columns: [...columns], mapping, sheets: sheets && [...sheets], sheet };
}

const isCalendar = ({ type, bytes }: Upload): boolean =>
  type === IMPORT_TYPES.ics || /^\s*BEGIN:VCALENDAR/i.test(Buffer.from(bytes.subarray(0, 64)).toString());

export async function openFile(upload: Upload, options: ImportOptions): Promise<OpenFile> {
  try {
    if (isCalendar(upload)) {
      const { horizon } = options;
      // Only the past may take a series over the limit, or a far horizon would give one rule a million dates.
      const withHistory = (horizon ?? 0) <= usualHorizon(0);
      return { items: readCalendar(upload.bytes, { ...options, horizon: horizon ?? usualHorizon, withHistory }) };
    }
    const table = await readTable(upload.bytes, options);
    if (table.size > MAX_IMPORT_ROWS) throw tooMany(MAX_IMPORT_ROWS, 'rows');
    return { items: table.items, outline: viewOf(table) };
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    const { sheet: _, ...found }: Outline = error instanceof UnreadableTable ? viewOf(error.outline) : {};
    throw new Problem(422, 'unreadable-file', error.message, { option: error.option, ...found });
  }
}
