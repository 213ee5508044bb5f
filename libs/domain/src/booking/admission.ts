import type { Booking, BookingStatus, BookingStep, Breach, RequestOf } from '@roomlog/contracts';
import { arrivalOf } from '../attendance/check-in.js';
import { heldTooLong } from '../holds/holds.js';
import { isWaitlistFull, nextRank } from '../waitlist/waitlist.js';
import { bookingId } from './booking-id.js';
import type { Asking } from './claim.js';
import { revised, wrongStatus } from './status.js';
import type { Worksheet } from './worksheet.js';

const FIRST_STEPS: Partial<Record<BookingStatus, BookingStep>> = {
  held: 'RoomHeld',
  requested: 'ApprovalRequested',
  waiting: 'WaitlistJoined',
};

/** What a request asks for, before the room has had its say. */
export function wantedBy(sheet: Worksheet, request: Omit<RequestOf<'BookRoom'>, 'type'>): Booking {
  const { roomId, start, end, bookedFor, layout, attendees, paid, holdUntil, equipment, importance } = request;
  const { context } = sheet;
  const { value } = context;
  const { hotelId, sections, desk } = sheet.rulesIn(roomId).settings;
  const booking: Booking = {
    id: bookingId(context.partition, context.number),
    roomId,
    hotelId,
    start,
    end,
    status: 'confirmed',
    version: 1,
    private: desk ?? request.private ?? false,
    bookedBy: context.actor,
    values: { title: value, customer: value },
  };
  if (request.withNote) booking.values.note = value;
  if (request.withCatering) booking.values.catering = value;
  if (desk) booking.desk = desk;
  if (bookedFor) booking.bookedFor = bookedFor;
  if (layout) booking.layout = layout;
  if (attendees) booking.attendees = attendees;
  if (paid) booking.paid = paid;
  if (sections) booking.sections = sections;
  if (equipment?.length) booking.equipment = equipment;
  if (importance) booking.importance = importance;
  if (request.doNotMove) booking.doNotMove = true;
  if (request.via) booking.via = request.via;
  if (holdUntil !== undefined) booking.holdUntil = holdUntil;
  if (request.waitlist && !request.repeat) booking.waits = true;
  return booking;
}

export function book(sheet: Worksheet, wanted: Booking): Breach | undefined {
  return admit(sheet, wanted, undefined);
}

export function restore(sheet: Worksheet, old: Booking): Breach | undefined {
  if (old.status !== 'cancelled') return wrongStatus(old);
  // Its old place on the waitlist is gone, and so is any offer.
  const holdUntil = !old.waitingSince && (old.holdUntil ?? 0) > sheet.now ? old.holdUntil : undefined;
  const fresh = { holdUntil, waitingSince: undefined, checkedInAt: undefined, cancelledIn: undefined };
  return admit(sheet, { ...old, ...fresh }, { type: 'BookingRestored', old });
}

export function approve(sheet: Worksheet, old: Booking, waitlist = false): Breach | undefined {
  if (old.status !== 'requested') return wrongStatus(old);
  if (sheet.asking.standing !== 'manager') return { reason: 'needs-approval' };
  return admit(sheet, waitlist ? { ...old, waits: true } : old, { type: 'RequestApproved', old, advancing: true });
}

export function decline(sheet: Worksheet, old: Booking): Breach | undefined {
  if (old.status !== 'requested') return wrongStatus(old);
  if (sheet.asking.standing !== 'manager') return { reason: 'needs-approval' };
  sheet.advance('RequestDeclined', old, { status: 'declined' });
  return undefined;
}

/** A guest's booking does in any room. */
export function needsApproval(sheet: Worksheet, { roomId, via }: Booking): boolean {
  return via === 'guest' || sheet.rulesIn(roomId).policy.approval;
}

type Again = Pick<Asking, 'advancing'> & { readonly type: BookingStep; readonly old: Booking };

/** A booking goes as far as it can along the way from a request, through the waitlist and a hold, to being confirmed. */
export function admit(sheet: Worksheet, wanted: Booking, again: Again | undefined): Breach | undefined {
  const { breach, overrode } = sheet.check(wanted, again);
  if (breach && !(breach.reason === 'room-taken' && wanted.waits)) return breach;
  const changes = entryOf(sheet, wanted, breach !== undefined);
  if ('reason' in changes) return changes;
  if (again) sheet.advance(again.type, again.old, { ...wanted, ...changes }, overrode);
  else sheet.open(FIRST_STEPS[changes.status] ?? 'RoomBooked', revised(wanted, changes), overrode);
  return undefined;
}

function entryOf(
  sheet: Worksheet,
  wanted: Booking,
  taken: boolean,
): (Partial<Booking> & Pick<Booking, 'status'>) | Breach {
  if (wanted.holdUntil !== undefined && wanted.holdUntil <= sheet.now) return { reason: 'hold-in-the-past' };
  const tooLong = heldTooLong(sheet, wanted);
  if (tooLong) return tooLong;
  const { standing, isGuest } = sheet.asking;
  const limited = wanted.limited ?? ((standing === 'member' && !isGuest) || undefined);
  if (needsApproval(sheet, wanted) && standing !== 'manager') {
    // The other parts of an event would stand without it.
    return wanted.eventId ? { reason: 'needs-approval' } : { status: 'requested', limited };
  }
  if (taken) {
    if (isWaitlistFull(sheet, wanted)) return { reason: 'waitlist-full' };
    return { status: 'waiting', waitingSince: nextRank(sheet, wanted), holdUntil: undefined, limited };
  }
  if (wanted.holdUntil !== undefined) return { status: 'held', waits: undefined };
  return { status: 'confirmed', waits: undefined, checkedInAt: arrivalOf(sheet, wanted) };
}
