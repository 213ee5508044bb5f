import { CHECK_IN_OPENS_MINUTES, type Booking, type Breach, type Instant } from '@roomlog/contracts';
import { ownAfter, wrongStatus } from '../booking/status.js';
import type { Worksheet } from '../booking/worksheet.js';
import type { RoomRules } from '../rooms/room-rules.js';
import { MINUTE } from '../time/wall-clock.js';

const opensAt = (start: Instant): Instant => start - CHECK_IN_OPENS_MINUTES * MINUTE;

/** Whoever takes a room after the meeting's start is standing in it, and so is whoever has checked in for about then. */
export function arrivalOf(sheet: Worksheet, { roomId, start, checkedInAt }: Booking): Instant | undefined {
  if (checkedInAt && checkedInAt >= opensAt(start)) return checkedInAt;
  return start <= sheet.now && sheet.rulesIn(roomId).policy.checkInMinutes !== 'none' ? sheet.now : undefined;
}

/** When a booking becomes a no-show, if it can. */
export function checkInDeadlineOf({ policy: { checkInMinutes } }: RoomRules, booking: Booking): Instant | undefined {
  if (checkInMinutes === 'none' || booking.status !== 'confirmed' || booking.paid || booking.checkedInAt)
    return undefined;
  const deadline = booking.start + checkInMinutes * MINUTE;
  return deadline < booking.end ? deadline : undefined;
}

/** It is in time for as long as it reaches the log before the release. */
export function checkIn(sheet: Worksheet, old: Booking, arrivedAt = sheet.now): Breach | undefined {
  if (old.status !== 'confirmed') return wrongStatus(old);
  const [from, checkedInAt] = [opensAt(old.start), Math.min(arrivedAt, sheet.now)];
  if (checkedInAt < from) return { reason: 'too-early', from };
  if (!old.checkedInAt) sheet.advance('CheckedIn', old, { checkedInAt });
  return undefined;
}

export function releaseNoShow(sheet: Worksheet, old: Booking): Breach | undefined {
  const deadline = checkInDeadlineOf(sheet.rulesIn(old.roomId), old);
  if (deadline === undefined || old.start < (sheet.ledger.room(old.roomId)?.checkInSince ?? 0))
    return { reason: 'not-a-no-show' };
  if (sheet.now < deadline) return { reason: 'too-early', from: deadline };
  sheet.advance('NoShowReleased', old, { status: 'no-show', end: deadline, own: ownAfter(old, ['time']) });
  return undefined;
}
