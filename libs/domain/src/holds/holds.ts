import type { Booking, Breach } from '@roomlog/contracts';
import { arrivalOf } from '../attendance/check-in.js';
import { wrongStatus } from '../booking/status.js';
import type { Worksheet } from '../booking/worksheet.js';
import { expiryOf } from './timers.js';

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
