import type { Booking, Breach, OwnField } from '@roomlog/contracts';

export function takesRoom({ status }: Pick<Booking, 'status'>): boolean {
  return status === 'confirmed' || status === 'held' || status === 'no-show' || status === 'draft';
}

/** Whether it has the room or is still asking for it. */
export function isOpen(booking: Booking): boolean {
  return takesRoom(booking) || booking.status === 'requested' || booking.status === 'waiting';
}

/** Its room and, if that is a hall, the sections. */
export function roomsOf({ roomId, sections }: Pick<Booking, 'roomId' | 'sections'>): string[] {
  return sections ? [roomId, ...sections] : [roomId];
}

/** Whether a manager has allowed the booking to break this rule. */
export function isAllowed(booking: Pick<Booking, 'overrode' | 'despite'> | undefined, breach: Breach): boolean {
  if (breach.reason === 'closed') return booking?.despite?.includes(breach.name) ?? false;
  return booking?.overrode?.some((rule) => rule === breach.reason) ?? false;
}

export function wrongStatus({ status }: Booking): Breach {
  return status === 'cancelled' ? { reason: 'booking-cancelled' } : { reason: 'wrong-status', status };
}

/** The fields in which it is an exception to its series or its event, once these have been changed on it alone. */
export function ownAfter(
  { seriesId, eventId, own = [] }: Booking,
  fields: readonly OwnField[],
): OwnField[] | undefined {
  const all = new Set([...own, ...fields]);
  return (seriesId ?? eventId) && all.size > 0 ? [...all] : undefined;
}

/** An undefined change removes its field, so that a booking is the same whether it was just decided or read back. */
export function revised(booking: Booking, changes: Partial<Booking>): Booking {
  const next: Record<string, unknown> = { ...booking };
  let field: keyof Booking;
  for (field in changes) {
    if (changes[field] !== undefined) next[field] = changes[field];
    else if (field in next) delete next[field];
  }
  return next as Booking;
}
