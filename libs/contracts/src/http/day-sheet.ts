import { z } from 'zod';
import { id } from '../text.js';
import { bookingView, person } from './booking-views.js';
import { time } from './fields.js';

export const daySheetQuery = z.strictObject({ hotelId: id, date: z.iso.date() });
export type DaySheetQuery = z.infer<typeof daySheetQuery>;

export const newPrinting = daySheetQuery.extend({
  position: z.string().max(20_000).meta({ description: 'That of the sheet which was printed.' }),
});
export type NewPrinting = z.infer<typeof newPrinting>;

export const printingView = daySheetQuery.extend({ at: time, by: person });
export type PrintingView = z.infer<typeof printingView>;

export const sheetField = z.enum([
  'time',
  'room',
  'status',
  'title',
  'layout',
  'attendees',
  'equipment',
  'catering',
  'note',
]);
export type SheetField = z.infer<typeof sheetField>;

const sheetLine = z.object({
  booking: bookingView,
  setupFrom: time,
  teardownUntil: time,
  turnRound: z
    .object({
      after: id,
      from: time,
      minutes: z.int(),
      neededMinutes: z.int(),
      roomId: id,
      layout: bookingView.shape.layout,
    })
    .optional()
    .meta({ description: 'From the meeting before it that day, in its room or in one that overlaps it.' }),
  change: z.enum(['new', 'changed', 'gone']).optional().meta({ description: 'Since the sheet was last printed.' }),
  changed: z.array(sheetField).optional(),
  printed: bookingView.optional().meta({ description: 'For one that has changed: as it was printed.' }),
});
export type SheetLine = z.infer<typeof sheetLine>;

export const daySheet = daySheetQuery.extend({
  position: z.string(),
  at: time,
  printing: printingView.optional(),
  lines: z
    .array(sheetLine)
    .meta({ description: 'In the order of their set-ups. One that is gone is as it was printed.' }),
});
export type DaySheet = z.infer<typeof daySheet>;

export interface DaySheetRoutes {
  'GET /day-sheet': { query: DaySheetQuery; answer: DaySheet };
  'POST /day-sheet/printings': { body: NewPrinting; answer: PrintingView };
}
