import type { Booking, Breach } from '@roomlog/contracts';
import { arrivalOf } from '../attendance/check-in.js';
import { wrongStatus } from '../booking/status.js';
import type { Worksheet } from '../booking/worksheet.js';

/** Timers fire before each command, so a hold that is past its date has expired by now. */
export function confirm(sheet: Worksheet, old: Booking): Breach | undefined {
  if (old.status === 'confirmed') return undefined;
  if (old.status === 'expired' && old.holdUntil !== undefined) return { reason: 'hold-expired' };
  if (old.status !== 'held') return wrongStatus(old);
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
