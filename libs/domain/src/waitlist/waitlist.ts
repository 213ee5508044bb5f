import type { Booking, Period } from '@roomlog/contracts';
import { numberOf } from '../booking/booking-id.js';
import { LATE_START } from '../booking/check.js';
import type { Diary } from '../booking/diary.js';
import { roomsOf } from '../booking/status.js';
import type { Worksheet } from '../booking/worksheet.js';
import { expiryOf } from '../holds/timers.js';
import type { RoomRules } from '../rooms/room-rules.js';
import { MINUTE } from '../time/wall-clock.js';

/** In one room. */
export const MAX_WAITING = 250;

/** In characters, what one decision may spend on offers: enough for a whole waitlist of usual bookings. */
export const ROOM_FOR_OFFERS = 128 * 1024;

/** Only occurrences join together. No tie is left to the order of a map, which a snapshot does not keep. */
const inTurn = (a: Booking, b: Booking): number =>
  (a.waitingSince ?? 0) - (b.waitingSince ?? 0) ||
  a.start - b.start ||
  numberOf(a) - numberOf(b) ||
  Number(a.id > b.id) - Number(a.id < b.id);

export function waitingNear({ waitlist }: Diary, rules: RoomRules, period: Period): Booking[] {
  if (waitlist.size === 0) return [];
  const { start, end } = rules.near(period);
  return [...waitlist.values()].filter((entry) => entry.start < end && entry.end > start).toSorted(inTurn);
}

/** Those who wait for any of the booking's rooms at its time. */
function rivalsOf(sheet: Worksheet, booking: Booking): Booking[] {
  return roomsOf(booking).flatMap((id) => waitingNear(sheet.ledger.diary(id, booking), sheet.rulesIn(id), booking));
}

export function isWaitlistFull({ events, ledger }: Worksheet, { roomId }: Booking): boolean {
  const joining = events.filter(({ booking }) => booking.status === 'waiting').length;
  return ledger.diary(roomId).waitlist.size + joining >= MAX_WAITING;
}

/** Decisions are numbered in each partition, so those who wait for a hall or a section may have come by other counts. */
export function nextRank(sheet: Worksheet, booking: Booking): number {
  return Math.max(sheet.context.number, ...rivalsOf(sheet, booking).map(({ waitingSince = 0 }) => waitingSince + 1));
}

/**
 * Ends every decision, so that no entry that fits is ever left waiting. An offer runs from now, and not from when a timer
 * was due, or an outage would use it up.
 * @param others to be tried though nothing was freed for them
 */
export function offerFreedTime(sheet: Worksheet, others: readonly Booking[]): void {
  const { now, ledger } = sheet;
  const { lean } = sheet.context;
  const changed = sheet.events
    .filter(({ booking, was }) => was && booking.status === 'waiting')
    .map(({ booking }) => booking);
  if (lean && sheet.vacated.length > 0) return oweOffers(sheet);
  const entries = new Map<string, Booking>();
  for (const entry of [
    ...others.toSorted(inTurn),
    ...changed,
    ...sheet.vacated.flatMap((old) => rivalsOf(sheet, old)),
  ]) {
    if (!entries.has(entry.id)) entries.set(entry.id, sheet.current(ledger.booking(entry.id, entry.roomId) ?? entry));
  }
  let spent = 0;
  for (const old of [...entries.values()].toSorted(inTurn)) {
    if (old.status !== 'waiting' || (expiryOf(old) ?? 0) <= now) continue;
    if (sheet.check(old, { old, advancing: true, override: false, standing: 'desk' }).breach) continue;
    if ((spent += JSON.stringify(old).length) > ROOM_FOR_OFFERS) return oweOffers(sheet);
    const { offerMinutes } = sheet.rulesIn(old.roomId).policy;
    const holdUntil = Math.min(now + offerMinutes * MINUTE, Math.max(old.start, now + LATE_START));
    sheet.advance('SlotOffered', old, { status: 'held', holdUntil });
  }
}

function oweOffers({ events }: Worksheet): void {
  for (const event of events) event.offersOwed = true;
}

/** A room's waitlist. Those who wait for a hall around it have to be fetched, so a lean run leaves them to the hall. */
export function waitingFor({ ledger, context }: Worksheet, roomId: string): Booking[] {
  return [...ledger.diary(roomId).waitlist.values()].filter((entry) => !context.lean || entry.roomId === roomId);
}

/** From 1, among those who wait for any of the same time. */
export function placeOf(entry: Booking, { waitlist }: Diary): number {
  const isAhead = (other: Booking): boolean =>
    other.id !== entry.id && other.start < entry.end && other.end > entry.start && inTurn(other, entry) < 0;
  return [...waitlist.values()].filter(isAhead).length + 1;
}
