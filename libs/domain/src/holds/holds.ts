import type { Booking, Breach } from '@roomlog/contracts';
import { arrivalOf } from '../attendance/check-in.js';
import { wrongStatus } from '../booking/status.js';
import type { Worksheet } from '../booking/worksheet.js';
import { MINUTE } from '../time/wall-clock.js';
import { expiryOf } from './timers.js';

/** A hold can be dropped at any time and is never a no-show, so a member's must be decided before those rules bite. */
export function heldTooLong(sheet: Worksheet, { roomId, start, holdUntil }: Booking): Breach | undefined {
  if (holdUntil === undefined || sheet.asking.standing !== 'member') return undefined;
  const { cancellationMinutes, checkInMinutes } = sheet.rulesIn(roomId).policy;
  if (cancellationMinutes === 'none' && checkInMinutes === 'none') return undefined;
  const latest = start - (cancellationMinutes === 'none' ? 0 : cancellationMinutes * MINUTE);
  return holdUntil > latest ? { reason: 'hold-too-long', latest } : undefined;
}

export function confirm(sheet: Worksheet, old: Booking): Breach | undefined {
  if (old.status === 'confirmed') return undefined;
  if (old.status === 'expired' && old.holdUntil !== undefined) return { reason: 'hold-expired' };
  if (old.status !== 'held') return wrongStatus(old);
  // Its timer is in its room's partition, which need not be this one.
  if ((expiryOf(old) ?? Infinity) <= sheet.now) return { reason: 'hold-expired' };
  const { breach, overrode } = sheet.check(old, { old, advancing: true });
  if (breach) return breach;
  const settled = { holdUntil: undefined, waits: undefined, waitingSince: undefined };
  sheet.advance(
    'HoldConfirmed',
    old,
    { ...settled, status: 'confirmed', checkedInAt: arrivalOf(sheet, old) },
    overrode,
  );
  return undefined;
}
