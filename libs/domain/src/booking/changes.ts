import type { Booking, Breach, OwnField, Period, RequestOf } from '@roomlog/contracts';
import { arrivalOf } from '../attendance/check-in.js';
import { heldTooLong } from '../holds/holds.js';
import { expiryOf } from '../holds/timers.js';
import { tooLateToCancel } from '../policy/breaches.js';
import { isWaitlistFull, nextRank } from '../waitlist/waitlist.js';
import { admit, needsApproval } from './admission.js';
import { takesMore } from './claim.js';
import { isOpen, ownAfter, takesRoom, wrongStatus } from './status.js';
import type { Worksheet } from './worksheet.js';

type Change = RequestOf<'ChangeBooking'>;

const DETAILS = [
  'private',
  'layout',
  'attendees',
  'bookedFor',
  'paid',
  'equipment',
  'importance',
  'doNotMove',
] as const;

/** Null removes a field, and a flag or a list is stored only when it says something. */
const stored = <Value>(value: Value): NonNullable<Value> | undefined =>
  (Array.isArray(value) && value.length === 0) || !value ? undefined : value;

/** The fields, other than the time, in which a request would make a booking differ. */
export function detailsChangedBy(request: Change, old: Booking): OwnField[] {
  const differs = (field: (typeof DETAILS)[number]): boolean =>
    request[field] !== undefined && JSON.stringify(stored(request[field])) !== JSON.stringify(stored(old[field]));
  const fields: OwnField[] = [...(request.replaces ?? []), ...DETAILS.filter(differs)];
  return (request.toRoomId ?? old.roomId) === old.roomId ? fields : [...fields, 'room'];
}

/** Those of a request's changes that are to the given fields. */
export function detailsOf(
  sheet: Worksheet,
  request: Change,
  old: Booking,
  fields: readonly OwnField[],
): Partial<Booking> {
  const values = { ...old.values };
  const changes: Partial<Booking> = { values };
  for (const field of fields) {
    if (field === 'title' || field === 'customer' || field === 'note' || field === 'catering')
      values[field] = sheet.context.value;
    else if (field === 'private') changes.private = old.desk ?? request.private;
    else if (field === 'room') Object.assign(changes, placedIn(sheet, old, request.toRoomId ?? old.roomId));
    else if (field !== 'time') Object.assign(changes, { [field]: stored(request[field]) });
  }
  if (request.holdUntil !== undefined) changes.holdUntil = request.holdUntil;
  return changes;
}

/** Its first room stays its home, so that a retry of any change meets the first copy in the same partition. */
export function placedIn(
  sheet: Worksheet,
  old: Booking,
  roomId: string,
): Pick<Booking, 'roomId' | 'sections' | 'home'> {
  const home = old.home ?? old.roomId;
  return { roomId, sections: sheet.rulesIn(roomId).settings.sections, home: home === roomId ? undefined : home };
}

/** Changes one booking. For an occurrence, that makes an exception to its series. */
export function change(sheet: Worksheet, old: Booking, request: Change): Breach | undefined {
  const { start = old.start, end = old.end } = request;
  const fields = detailsChangedBy(request, old);
  const changes = { ...detailsOf(sheet, request, old, fields), start, end };
  if (start !== old.start || end !== old.end) fields.push('time');
  return amend(sheet, 'BookingChanged', old, { ...changes, own: ownAfter(old, fields) });
}

/** If it is refused, the booking keeps its slot. */
export function amend(
  sheet: Worksheet,
  type: 'BookingChanged' | 'BookingExtended',
  old: Booking,
  changes: Partial<Booking> & Period,
): Breach | undefined {
  if (!isOpen(old)) return wrongStatus(old);
  const wanted = { ...old, ...changes };
  const unfit = wanted.holdUntil === old.holdUntil ? undefined : checkDecisionDate(sheet, old, wanted.holdUntil ?? 0);
  if (unfit) return unfit;
  const { policy, settings } = sheet.rulesIn(wanted.roomId);
  if (settings.hotelId !== old.hotelId) return { reason: 'other-hotel' };
  const changesRoom = wanted.roomId !== old.roomId;
  const retimed = changesRoom || wanted.start !== old.start || wanted.end !== old.end;
  // Where nobody has to approve it, a request is no request.
  if (changesRoom && old.status === 'requested' && !needsApproval(sheet, wanted))
    return admit(sheet, wanted, { type: 'RequestApproved', old });
  const isOffer = old.status === 'held' && old.waits;
  const tooLong = !isOffer && (retimed || wanted.holdUntil !== old.holdUntil) && heldTooLong(sheet, wanted);
  if (tooLong) return tooLong;
  const claims =
    retimed ||
    (old.desk && wanted.bookedFor !== old.bookedFor) ||
    (['layout', 'attendees', 'equipment'] as const).some((field) => wanted[field] !== old[field]);
  const { breach, overrode } = claims ? sheet.check(wanted, { old }) : {};
  const mayWait = old.waits && !takesRoom(old);
  if (breach && !(breach.reason === 'room-taken' && mayWait)) return breach;
  // It was approved for its old time, which it must not lose to a request that is then declined.
  const approved = policy.approval && old.status !== 'requested';
  if (approved && sheet.asking.standing !== 'manager' && (changesRoom || takesMore(wanted, old)))
    return { reason: 'needs-approval' };

  if (changesRoom && old.status === 'waiting' && isWaitlistFull(sheet, wanted)) return { reason: 'waitlist-full' };

  const effects: Partial<Booking> = {};
  if (retimed && !takesRoom(old) && sheet.asking.standing === 'member') effects.limited = true;
  if (old.status === 'waiting' && retimed) effects.waitingSince = nextRank(sheet, wanted);
  if (old.status === 'confirmed' && wanted.start !== old.start) effects.checkedInAt = arrivalOf(sheet, wanted);
  sheet.advance(type, old, { ...changes, ...effects }, overrode);
  return undefined;
}

function checkDecisionDate({ now, asking }: Worksheet, old: Booking, holdUntil: number): Breach | undefined {
  if (old.status !== 'held' && old.status !== 'requested') return wrongStatus(old);
  // Its expiry may still be waiting for another partition.
  if ((expiryOf(old) ?? Infinity) <= now) return { reason: 'hold-expired' };
  if (holdUntil <= now) return { reason: 'hold-in-the-past' };
  // Others are waiting behind it.
  return old.status === 'held' && old.waits && asking.standing === 'member' ? { reason: 'offer-is-fixed' } : undefined;
}

/** What a new rule drops is not restored with the rest. */
export function cancel(sheet: Worksheet, old: Booking, how?: 'by-rule'): Breach | undefined {
  if (!isOpen(old)) return undefined;
  const late = tooLateToCancel(sheet.rulesIn(old.roomId), old, sheet.now);
  if (late && !sheet.asking.override) return late;
  const cancelledIn = (old.seriesId ?? old.eventId) && !how ? sheet.context.number : undefined;
  sheet.advance('BookingCancelled', old, { status: 'cancelled', cancelledIn }, late ? [late.reason] : undefined);
  return undefined;
}
