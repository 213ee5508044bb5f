import type { DecisionBody, RequestOf } from '@roomlog/contracts';
import { isBookingEvent } from '../booking/bookings.js';
import { eventsOf } from '../outcome.js';

type Target = { id: string; roomId: string };

export const book = (start: number, end: number, fields: Partial<RequestOf<'BookRoom'>> = {}) =>
  ({ type: 'BookRoom', roomId: 'alder', start, end, ...fields }) as const;

export const change = ({ id, roomId }: Target, fields: Partial<RequestOf<'ChangeBooking'>>) =>
  ({ type: 'ChangeBooking', roomId, bookingId: id, ...fields }) as const;

export const cancel = ({ id, roomId }: Target, fields: Partial<RequestOf<'CancelBooking'>> = {}) =>
  ({ type: 'CancelBooking', roomId, bookingId: id, ...fields }) as const;

export function bookingIn(decision: DecisionBody) {
  const event = eventsOf(decision).find(isBookingEvent);
  if (!event) throw new Error(`no booking in ${JSON.stringify(decision.outcome)}`);
  return event.booking;
}

/** The reason for a refusal, or else the status. */
export function resultOf({ outcome }: Pick<DecisionBody, 'outcome'>) {
  return outcome.status === 'refused' ? outcome.refusal.reason : outcome.status;
}

export const refused = (refusal: object) => ({ status: 'refused', refusal });
