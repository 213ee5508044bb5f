import type { Booking, Breach, OwnField, Period, RequestOf } from '@roomlog/contracts';
import { arrivalOf } from '../attendance/check-in.js';
import { tooLateToCancel } from '../policy/breaches.js';
import { takesMore } from './claim.js';
import { isOpen, ownAfter, takesRoom, wrongStatus } from './status.js';
import type { Worksheet } from './worksheet.js';

type Change = RequestOf<'ChangeBooking'>;

const DETAILS = ['private', 'layout', 'attendees', 'bookedFor', 'paid'] as const;

/** The fields, other than the time, in which a request would make a booking differ. */
export function detailsChangedBy(request: Change, old: Booking): OwnField[] {
  // Null removes a field, and `paid` is stored only when it is true.
  const differs = (field: (typeof DETAILS)[number]): boolean =>
    (request[field] || undefined) !== (old[field] || undefined);
  return [...(request.replaces ?? []), ...DETAILS.filter((field) => request[field] !== undefined && differs(field))];
}

/** Those of a request's changes that are to the given fields. */
export function detailsOf(request: Change, old: Booking, fields: readonly OwnField[], value: string): Partial<Booking> {
  const values = { ...old.values };
  const changes: Partial<Booking> = { values };
  for (const field of fields) {
    if (field === 'title' || field === 'customer' || field === 'note') values[field] = value;
    else if (field === 'private') changes.private = request.private;
    else if (field !== 'time') Object.assign(changes, { [field]: request[field] || undefined });
  }
  if (request.holdUntil !== undefined) changes.holdUntil = request.holdUntil;
  return changes;
}

/** Changes one booking. For an occurrence, that makes an exception to its series. */
export function change(sheet: Worksheet, old: Booking, request: Change): Breach | undefined {
  const { start = old.start, end = old.end } = request;
  const fields = detailsChangedBy(request, old);
  const changes = { ...detailsOf(request, old, fields, sheet.context.value), start, end };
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
  const retimed = wanted.start !== old.start || wanted.end !== old.end;
  const claims = retimed || wanted.layout !== old.layout || wanted.attendees !== old.attendees;
  const { breach, overrode } = claims ? sheet.check(wanted, { old }) : {};
  const mayWait = old.waits && !takesRoom(old);
  if (breach && !(breach.reason === 'room-taken' && mayWait)) return breach;
  // It was approved for its old time, which it must not lose to a request that is then declined.
  const approved = sheet.rules.policy.approval && old.status !== 'requested';
  if (approved && sheet.asking.standing !== 'manager' && takesMore(wanted, old)) return { reason: 'needs-approval' };

  const effects: Partial<Booking> = {};
  if (old.status === 'waiting' && retimed) effects.waitingSince = sheet.context.number;
  if (old.status === 'confirmed' && wanted.start !== old.start) effects.checkedInAt = arrivalOf(sheet, wanted);
  sheet.advance(type, old, { ...changes, ...effects }, overrode);
  return undefined;
}

function checkDecisionDate({ now, asking }: Worksheet, old: Booking, holdUntil: number): Breach | undefined {
  if (old.status !== 'held' && old.status !== 'requested') return wrongStatus(old);
  if (holdUntil <= now) return { reason: 'hold-in-the-past' };
  // Others are waiting behind it.
  return old.status === 'held' && old.waits && asking.standing === 'member' ? { reason: 'offer-is-fixed' } : undefined;
}

export function cancel(sheet: Worksheet, old: Booking): Breach | undefined {
  if (!isOpen(old)) return undefined;
  const late = tooLateToCancel(sheet.rules, old, sheet.now);
  if (late && !sheet.asking.override) return late;
  const cancelledIn = old.seriesId ? sheet.context.number : undefined;
  sheet.advance('BookingCancelled', old, { status: 'cancelled', cancelledIn }, late ? [late.reason] : undefined);
  return undefined;
}
