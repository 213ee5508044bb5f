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

export async function openFile({ type, bytes }: Upload, options: ImportOptions): Promise<OpenFile> {
  try {
    if (type === IMPORT_TYPES.ics) {
      return {
        items: readCalendar(bytes, { ...options, horizon: options.horizon ?? usualHorizon, withHistory: true }),
      };
    }
    const table = await readTable(bytes, options);
    if (table.size > MAX_IMPORT_ROWS) throw tooMany(MAX_IMPORT_ROWS, 'rows');
    return { items: table.items, outline: viewOf(table) };
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    const { sheet: _, ...found }: Outline = error instanceof UnreadableTable ? viewOf(error.outline) : {};
    throw new Problem(422, 'unreadable-file', error.message, { option: error.option, ...found });
  }
}
