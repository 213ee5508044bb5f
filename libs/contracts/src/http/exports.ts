import { z } from 'zod';
import { id } from '../text.js';
import { bookingsQuery } from './bookings.js';
import { availabilityQuery, directoryQuery, roomsQuery } from './directory.js';

export const separator = z
  .enum(['comma', 'semicolon', 'tab'])
  .meta({ description: 'Of CSV: a comma by default. Where decimals have a comma, Excel expects semicolons.' });
export type Separator = z.infer<typeof separator>;

export const sheetFormat = z.strictObject({
  format: z.enum(['csv', 'xlsx']).default('csv'),
  separator: separator.optional(),
});
export type SheetFormat = z.infer<typeof sheetFormat>;

export const bookingsFormat = sheetFormat.extend({ format: z.enum(['csv', 'xlsx', 'ics']).default('csv') });
export type BookingsFormat = z.infer<typeof bookingsFormat>;

const PAGING = { limit: true, cursor: true } as const;

export const bookingsExportQuery = bookingsQuery.omit(PAGING).extend({
  typeId: id.optional().meta({ description: 'Only those in rooms of this type.' }),
  ...bookingsFormat.shape,
});
export type BookingsExportQuery = z.infer<typeof bookingsExportQuery>;

export const roomsExportQuery = roomsQuery.omit(PAGING).extend(sheetFormat.shape);
export type RoomsExportQuery = z.infer<typeof roomsExportQuery>;

export const freeRoomsExportQuery = availabilityQuery.omit(PAGING).extend(sheetFormat.shape);
export type FreeRoomsExportQuery = z.infer<typeof freeRoomsExportQuery>;

export const usersExportQuery = directoryQuery.omit(PAGING).extend(sheetFormat.shape);
export type UsersExportQuery = z.infer<typeof usersExportQuery>;
