import { AUDIT_SHEET, type AuditRow } from '@roomlog/audit';
import type { Sheet, SheetColumn } from '@roomlog/sheets';
import { clockOf, offsetIn } from './cells.js';

/** The columns of the audit's CSV, with date cells for its times. Those have no offset, so a last column gives it. */
export const AUDIT_WORKBOOK: Sheet<AuditRow> = {
  name: AUDIT_SHEET.name,
  columns: [
    ...AUDIT_SHEET.columns.map((column): SheetColumn<AuditRow> => ({
      ...column,
      cell(row) {
        const cell = column.cell(row);
        return column.shows && typeof cell === 'string' ? clockOf(cell) : cell;
      },
    })),
    { heading: 'utcOffset', width: 10, cell: ({ entry }) => offsetIn(entry.at) },
  ],
};
