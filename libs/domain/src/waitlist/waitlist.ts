import type { Booking } from '@roomlog/contracts';
import { numberOf } from '../booking/booking-id.js';
import { LATE_START } from '../booking/check.js';
import type { Diary } from '../booking/diary.js';
import type { Worksheet } from '../booking/worksheet.js';
import { expiryOf } from '../holds/timers.js';
import { MINUTE } from '../time/wall-clock.js';

/** In one room. An offer to each of them still fits into one decision. */
export const MAX_WAITING = 250;

/** Only occurrences join together. No tie is left to the order of a map, which a snapshot does not keep. */
const inTurn = (a: Booking, b: Booking): number =>
  (a.waitingSince ?? 0) - (b.waitingSince ?? 0) || a.start - b.start || numberOf(a) - numberOf(b);

/** Ends every decision that may have freed time, so that no entry that fits is ever left waiting. */
export function offerFreedTime(sheet: Worksheet): void {
  const { now, rules } = sheet;
  const entries = Array.from(sheet.room.diary.waitlist.values(), (entry) => sheet.current(entry));
  for (const old of entries.toSorted(inTurn)) {
    if (old.status !== 'waiting' || (expiryOf(old) ?? 0) <= now) continue;
    if (sheet.check(old, { old, advancing: true, override: false }).breach) continue;
    const holdUntil = Math.min(now + rules.policy.offerMinutes * MINUTE, Math.max(old.start, now + LATE_START));
    sheet.advance('SlotOffered', old, { status: 'held', holdUntil });
  }
}

/** From 1, among those who wait for any of the same time. */
export function placeOf(entry: Booking, { waitlist }: Diary): number {
  const isAhead = (other: Booking): boolean =>
    other.id !== entry.id && other.start < entry.end && other.end > entry.start && inTurn(other, entry) < 0;
  return [...waitlist.values()].filter(isAhead).length + 1;
}
