import { quoted } from '@roomlog/calendar';
import type { ScheduleItem, Sitting } from '@roomlog/calendar';
import { headCountOf, layoutOf, statusOf, truthOf } from './cell-words.js';
import type { Conventions } from './conventions.js';
import { isBroken, type Cells, type Grid } from './grid.js';
import { unreadable, type Flaw, type RowCells } from './row-cells.js';
import { periodOf } from './row-period.js';
import type { TableField } from './table.js';

const oneLine = (text: string): string => text && text.replaceAll(/[\r\n\t]+/g, ' ');

function knownZone(name: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

function sittingOf(cells: Cells, reader: RowCells, conventions: Conventions, zone: string): Sitting | Flaw {
  const { columns, mapping } = reader.header;
  const extra = cells.find((cell, index) => index >= columns.length && cell !== '');
  if (extra)
    return unreadable(
      `${quoted(extra)} stands past the last column. Put quotes around a text with the separator in it.`,
    );
  const period = periodOf(cells, reader, conventions, zone);
  if ('code' in period) return period;

  const text = (field: TableField): string => reader.text(cells, field);
  const given = (field: TableField): string | undefined => oneLine(text(field)) || undefined;
  const unknown = (field: TableField, known: string): Flaw =>
    unreadable(
      `${quoted(text(field))} in the column ${quoted(mapping[field] ?? '')} is not known. Write ${known}, or leave the column out.`,
    );
  const [status, approval, isPrivate] = [
    statusOf(text('status')),
    statusOf(text('approval')),
    truthOf(text('private')),
  ];
  if (!status || !approval) return unknown(status ? 'approval' : 'status', 'confirmed, tentative or cancelled');
  if (isPrivate === undefined) return unknown('private', 'yes or no');

  const layout = layoutOf(text('layout'));
  const attendees = headCountOf(text('attendees'));
  // "U-shape" or "about 20" is no reason to lose a booking, and staff still want to know.
  const remark = (field: TableField, value: unknown): string =>
    value === undefined && text(field) && text(field) !== '0' ? `\n${mapping[field]}: ${text(field)}` : '';
  const note = text('note').replaceAll(/\r\n?/g, '\n') + remark('layout', layout) + remark('attendees', attendees);
  const [name, phone, email] = [given('customer'), given('phone'), given('email')];
  const [roomId, bookingId] = [given('roomId'), given('bookingId')];
  return {
    start: period.start,
    end: period.end,
    room: oneLine(text('room')).replaceAll('\u00A0', ' '),
    title: oneLine(text('title')),
    note: note.trim() || undefined,
    status: status === 'cancelled' || approval === 'confirmed' ? status : approval,
    private: isPrivate || undefined,
    customer: (name ?? phone ?? email) ? { name, phone, email } : undefined,
    attendees,
    layout,
    area: given('area'),
    roomlog:
      (roomId ?? bookingId)
        ? { ...(roomId && { 'room-id': roomId }), ...(bookingId && { 'booking-id': bookingId }) }
        : undefined,
  };
}

export function* itemsOf(rows: Grid, reader: RowCells, conventions: Conventions): Generator<ScheduleItem> {
  const zones = new Map<string, string | undefined>([['', conventions.zone]]);
  for (const [index, row] of rows.entries()) {
    const number = index + 1;
    if (isBroken(row)) {
      yield { number, title: '', sittings: [], flaw: unreadable(row.problem) };
      continue;
    }
    const named = reader.text(row, 'zone');
    if (!zones.has(named)) zones.set(named, knownZone(named));
    const zone = zones.get(named);
    const read: Sitting | Flaw = zone
      ? sittingOf(row, reader, conventions, zone)
      : { code: 'unknown-zone', detail: `${quoted(named)} is not a time zone, such as Europe/Berlin.` };
    const [uid, title] = [reader.text(row, 'uid') || undefined, oneLine(reader.text(row, 'title'))];
    yield 'code' in read ? { number, uid, title, sittings: [], flaw: read } : { number, uid, title, sittings: [read] };
  }
}
