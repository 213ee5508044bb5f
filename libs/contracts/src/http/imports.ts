import { z } from 'zod';
import { id } from '../text.js';
import { time } from './fields.js';
import { problem, slotView } from './problems.js';

export const IMPORT_TYPES = {
  csv: 'text/csv',
  tsv: 'text/tab-separated-values',
  ics: 'text/calendar',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
} as const;

/** With this in `Accept`, an import answers as it goes, with an `ImportLine` on each line. */
export const IMPORT_LINES_TYPE = 'application/x-ndjson';

export const MAX_IMPORT_MEBIBYTES = 256;
/** More than a sheet of Excel's can have. Each date of a series counts. */
export const MAX_IMPORT_ROWS = 1_100_000;
/** That one file may name. */
export const MAX_IMPORT_ROOMS = 10_000;

const flag = (description: string): z.ZodOptional<z.ZodEnum<{ true: 'true'; false: 'false' }>> =>
  z.enum(['true', 'false']).optional().meta({ description });

const json = (description: string, example: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().meta({ description, example });

export const importQuery = z.strictObject({
  hotelId: id,
  dryRun: flag('Give the report, and change nothing.'),
  createRooms: flag('Add the rooms that the hotel lacks.'),
  roomId: id.optional().meta({ description: 'The room of the rows that name none.' }),
  rooms: json('A JSON object: for a name in the file, the id of its room, or null to skip its rows.', '{}'),
  tentative: z.enum(['book', 'skip']).optional().meta({ description: 'Tentative rows are booked, by default.' }),
  rows: z.enum(['all', 'unbooked']).optional().meta({ description: 'Which rows the report lists. All, by default.' }),
  from: time.optional().meta({ description: 'The dates of a series that are over by then are left out.' }),
  horizon: time.optional().meta({ description: 'Where a rule without an end is cut. By default, after two years.' }),
  mapping: json('A JSON object: for a field, the heading of its column, or "" if it has none.', '{"title":"title"}'),
  dateOrder: z.enum(['dmy', 'mdy']).optional().meta({ description: 'Where day and month could be swapped.' }),
  encoding: z.string().max(40).optional().meta({ description: 'Of a file that is not UTF-8.', example: 'utf-8' }),
  year: z.coerce.number().int().min(1970).max(2999).optional().meta({ description: 'Of the dates that name none.' }),
  sheet: z.string().max(200).optional().meta({ description: 'Of a workbook, by its name.' }),
});
export type ImportQuery = z.infer<typeof importQuery>;

/** A row of a table, an event of a calendar, or one date of a series. */
export const importRow = z.object({
  /** From 1: the VEVENT's place in the file, or the row's below the header. The dates of a series share theirs. */
  row: z.int(),
  /** As the file names it. */
  room: z.string(),
  roomId: id.optional(),
  /** Absent if the row has no times that can be read. */
  start: time.optional(),
  end: time.optional(),
  title: z.string(),
  result: z.enum(['accepted', 'refused', 'skipped']),
  /** The booking that it made, or had made before. A dry run makes none. */
  bookingId: id.optional(),
  /** Why it was refused or skipped. Of an accepted row, `detail` may say what was altered. */
  code: z.string().optional(),
  detail: z.string().optional(),
  /** What is in its way: a booking, and its `row` if that is in this file. In a dry run an earlier row has no booking. */
  clash: slotView.partial({ bookingId: true }).extend({ row: z.int().optional() }).optional(),
});
export type ImportRow = z.infer<typeof importRow>;

/** A name in the file, and its room. In a dry run, `created` means that it would be. */
export const importRoom = z.object({
  name: z.string(),
  result: z.enum(['found', 'created', 'unknown', 'skipped']),
  roomId: id.optional(),
  rows: z.int(),
});
export type ImportRoom = z.infer<typeof importRoom>;

/** What was found of a table's shape. */
const outline = problem.pick({ columns: true, mapping: true, sheets: true }).extend({ sheet: z.string().optional() });

/** What is known before the first row is decided. */
export const importStart = outline.extend({ dryRun: z.boolean(), total: z.int(), rooms: z.array(importRoom) });
export type ImportStart = z.infer<typeof importStart>;

export const importCounts = z.object({ accepted: z.int(), refused: z.int(), skipped: z.int() });
export type ImportCounts = z.infer<typeof importCounts>;

export const importReport = importCounts.extend({ ...importStart.shape, rows: z.array(importRow) });
export type ImportReport = z.infer<typeof importReport>;

/** `start` comes first, and `end` or `problem` last. Without either of those, the import was interrupted. */
export type ImportLine =
  | ({ type: 'start' } & ImportStart)
  /** The next rows, in file order, and the counts so far, which add up to `total` in the end. */
  | ({ type: 'rows'; rows: ImportRow[] } & ImportCounts)
  /** `position` is what `Roomlog-Position` would be. */
  | ({ type: 'end'; position?: string } & ImportCounts)
  | { type: 'problem'; problem: z.infer<typeof problem> };
