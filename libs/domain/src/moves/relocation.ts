import { IMPORTANCES } from '@roomlog/contracts';
import type { Booking, Breach, Importance, Instant, Refusal, Relocations } from '@roomlog/contracts';
import { book } from '../booking/admission.js';
import { placedIn } from '../booking/changes.js';
import type { Asking, Claim, House } from '../booking/claim.js';
import { ownAfter } from '../booking/status.js';
import { allOrNothing } from '../booking/together.js';
import type { Worksheet } from '../booking/worksheet.js';
import { find } from './swap.js';

const rankOf = (importance: Importance = 'normal'): number => IMPORTANCES.indexOf(importance);

/** @param newcomer the meeting that it would make way for, if there is one */
export function mustStay(
  booking: Booking,
  newcomer: Pick<Booking, 'importance'> | undefined,
  now: Instant,
): Breach | undefined {
  if (booking.doNotMove) return { reason: 'must-stay', because: 'do-not-move' };
  if (booking.start <= now) return { reason: 'must-stay', because: 'has-begun' };
  const isLess = !newcomer || rankOf(booking.importance) < rankOf(newcomer.importance);
  return isLess ? undefined : { reason: 'must-stay', because: 'as-important' };
}

/** Moves bookings to comparable rooms, and books the meeting that they make way for: all of it or nothing. */
export function relocate(sheet: Worksheet, relocations: Relocations, newcomer?: Booking): Refusal | undefined {
  if (sheet.asking.standing !== 'manager') return { reason: 'not-allowed-to-book', bookableBy: 'manager' };
  // All are looked up before any is missed, so that their rooms are reserved in one go.
  const found = relocations.map((each) => ({ old: find(sheet, each), roomId: each.toRoomId }));
  const moves = new Map<string, Booking & { old: Booking }>();
  for (const { old, roomId } of found) {
    if ('reason' in old) return old;
    moves.set(old.id, { ...old, old, roomId });
    sheet.lift(old);
  }
  const refusal = newcomer && book(sheet, newcomer);
  return (
    refusal ??
    allOrNothing(
      [...moves.values()],
      ({ old, roomId }) => mustStay(old, newcomer, sheet.now) ?? move(sheet, old, roomId),
    )
  );
}

/** What a booking claims of the room that it is relocated to, and how it asks. */
export function relocationOf(house: House, old: Booking, roomId: string): [Claim, Partial<Asking>] {
  // Without a head count, it may need every seat that it has.
  const attendees = old.attendees ?? house.rulesIn(old.roomId).arranged(old.layout).capacity;
  return [
    { ...old, roomId, attendees },
    { old, relocating: true, override: false },
  ];
}

function move(sheet: Worksheet, old: Booking, roomId: string): Breach | undefined {
  if (roomId === old.roomId) return { reason: 'same-room' };
  if (sheet.rulesIn(roomId).settings.hotelId !== old.hotelId) return { reason: 'other-hotel' };
  const { breach } = sheet.check(...relocationOf(sheet, old, roomId));
  if (!breach) sheet.advance('Relocated', old, { ...placedIn(sheet, old, roomId), own: ownAfter(old, ['room']) });
  return breach;
}
