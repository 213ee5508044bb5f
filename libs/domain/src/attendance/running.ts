import { LAST_INSTANT, type Booking, type Breach } from '@roomlog/contracts';
import { amend } from '../booking/changes.js';
import { ownAfter, wrongStatus } from '../booking/status.js';
import type { Worksheet } from '../booking/worksheet.js';
import { MINUTE } from '../time/wall-clock.js';

export function extend(sheet: Worksheet, old: Booking, minutes: number): Breach | undefined {
  if (old.status !== 'confirmed') return wrongStatus(old);
  const end = Math.min(old.end + minutes * MINUTE, LAST_INSTANT);
  return amend(sheet, 'BookingExtended', old, { start: old.start, end, own: ownAfter(old, ['time']) });
}

/** No policy keeps people in a room. It is free from this very minute, which is when a walk-in would be booked from. */
export function endEarly(sheet: Worksheet, old: Booking): Breach | undefined {
  if (old.status !== 'confirmed') return wrongStatus(old);
  if (sheet.now < old.start) return { reason: 'too-early', from: old.start };
  const end = Math.max(Math.floor(sheet.now / MINUTE) * MINUTE, old.start + MINUTE);
  if (end < old.end) sheet.advance('EndedEarly', old, { end, own: ownAfter(old, ['time']) });
  return undefined;
}
