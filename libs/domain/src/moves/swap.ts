import type { Booking, Refusal, RequestOf } from '@roomlog/contracts';
import { amend, placedIn } from '../booking/changes.js';
import { ownAfter, takesRoom, wrongStatus } from '../booking/status.js';
import { allOrNothing } from '../booking/together.js';
import type { Worksheet } from '../booking/worksheet.js';

type Seen = RequestOf<'SwapRooms'>['other'];

/** A booking that a request names beside its own, and that can change rooms. */
export function find(sheet: Worksheet, { bookingId, roomId, ifVersion }: Seen): Booking | Refusal {
  const booking = sheet.ledger.booking(bookingId, roomId);
  if (!booking || booking.status === 'draft') return { reason: 'not-found', subject: 'booking', id: bookingId };
  if (ifVersion !== undefined && ifVersion !== booking.version)
    return { reason: 'stale-version', version: booking.version };
  return takesRoom(booking) ? booking : wrongStatus(booking);
}

/** Each takes the other's room, and keeps its own time. */
export function swapRooms(sheet: Worksheet, one: Booking, seen: Seen): Refusal | undefined {
  if (!takesRoom(one)) return wrongStatus(one);
  const other = find(sheet, seen);
  if ('reason' in other) return other;
  if (one.roomId === other.roomId) return { reason: 'same-room' };
  if (other.end <= sheet.now && !sheet.asking.mayBackdate) return { reason: 'in-the-past' };
  sheet.lift(one);
  sheet.lift(other);
  const wanted = [
    { ...one, old: one, roomId: other.roomId },
    { ...other, old: other, roomId: one.roomId },
  ];
  return allOrNothing(wanted, ({ old, roomId, start, end }) =>
    amend(sheet, 'BookingChanged', old, { ...placedIn(sheet, old, roomId), start, end, own: ownAfter(old, ['room']) }),
  );
}
