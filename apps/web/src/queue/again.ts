import type { Alternative, AnyRoomBooking, NewBooking, NewEvent } from '@roomlog/contracts';
import { t } from 'i18next';
import { detailsOf } from '../booking/details.js';
import type { FilledForm, Write } from '../offline/errand.js';
import { storedRepeat } from '../series/repeat.js';
import { dayOf } from '../time/wall-clock.js';
import type { Entry } from './queue.js';

// The ways to ask again for what lost or was returned. There is none once its details have been erased.

/** A booking that a colleague asked for stays theirs. */
function bodyOf({ typed, queuedBy }: Entry, userId: string): NewBooking & AnyRoomBooking {
  return { ...(queuedBy.id !== userId && { bookedFor: queuedBy.id }), ...typed } as NewBooking & AnyRoomBooking;
}

export function sameAgain(entry: Entry, userId: string): Write | undefined {
  const { kind, typed, bookingId } = entry;
  if (bookingId && kind === 'check-in') return { route: 'POST /bookings/{id}/check-in', input: { id: bookingId } };
  if (!typed) return undefined;
  if (kind === 'event') return { route: 'POST /events', input: { body: typed as NewEvent } };
  const input = { body: bodyOf(entry, userId) };
  return kind === 'any-room' ? { route: 'POST /bookings/any', input } : { route: 'POST /bookings', input };
}

export const isOfOneRoom = ({ kind, typed }: Entry): boolean =>
  typed !== undefined && (kind === 'booking' || kind === 'any-room');

/** Without the search for any room, or an override, which were for the first choice. */
export function instead(entry: Entry, { roomId, start, end }: Alternative, userId: string): Write {
  const search = { hotelId: undefined, typeId: undefined, capacity: undefined, amenities: undefined };
  const body = { ...bodyOf(entry, userId), ...search, overrideReason: undefined, roomId, start, end };
  return { route: 'POST /bookings', input: { body } };
}

export function formOf(entry: Entry, userId: string): FilledForm {
  const { bookedFor, rrule, skipBlocked = false, ...body } = bodyOf(entry, userId);
  const { roomId, start, end, queuedBy } = entry;
  const draft = { roomId, start, end };
  const given = Object.fromEntries(Object.entries(body).filter(([, value]) => value !== null));
  const name = bookedFor === queuedBy.id ? queuedBy.name : t('The same colleague');
  const typed = detailsOf({ ...given, ...draft, bookedFor: bookedFor ? { id: bookedFor, name } : undefined });
  if (!rrule) return { draft, typed };
  const repeat = storedRepeat(rrule, dayOf(start));
  return { draft, typed: { ...typed, extras: [...typed.extras, 'repeat'], repeat, skipBlocked } };
}
