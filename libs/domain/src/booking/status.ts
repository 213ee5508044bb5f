import type { Booking, Breach } from '@roomlog/contracts';

export function takesRoom({ status }: Pick<Booking, 'status'>): boolean {
  return status === 'confirmed' || status === 'held' || status === 'no-show' || status === 'draft';
}

/** Whether it has the room or is still asking for it. */
export function isOpen(booking: Booking): boolean {
  return takesRoom(booking) || booking.status === 'requested' || booking.status === 'waiting';
}

export function wrongStatus({ status }: Booking): Breach {
  return status === 'cancelled' ? { reason: 'booking-cancelled' } : { reason: 'wrong-status', status };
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
