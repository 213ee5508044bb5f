import type { DecisionBody, Request, RequestOf } from '@roomlog/contracts';
import { isBookingEvent } from '../booking/bookings.js';
import type { StepRequest } from '../booking/steps.js';
import { eventsOf } from '../outcome.js';
import { DAY } from './chain.js';

type Target = { id: string; roomId: string };

export const book = (start: number, end: number, fields: Partial<RequestOf<'BookRoom'>> = {}) =>
  ({ type: 'BookRoom', roomId: 'alder', start, end, ...fields }) as const;

export const change = ({ id, roomId }: Target, fields: Partial<RequestOf<'ChangeBooking'>>) =>
  ({ type: 'ChangeBooking', roomId, bookingId: id, ...fields }) as const;

export const cancel = ({ id, roomId }: Target, fields: Partial<RequestOf<'CancelBooking'>> = {}) =>
  ({ type: 'CancelBooking', roomId, bookingId: id, ...fields }) as const;

export const step = <Type extends StepRequest['type']>(
  type: Type,
  { id, roomId }: Target,
  fields: Partial<RequestOf<Type>> = {},
) => ({ type, roomId, bookingId: id, ...fields }) as Request;

export const draft = (start: number, end: number, fields: Partial<RequestOf<'OpenDraft'>> = {}) =>
  ({ type: 'OpenDraft', roomId: 'alder', start, end, ...fields }) as const;

export const MEMBER = { standing: 'member' } as const;
export const MANAGER = { standing: 'manager' } as const;
export const OVERRIDE = { ...MANAGER, override: true } as const;

/** A rule as a site expands it. */
export const everyDays = (days: number, first: number, count: number) => ({
  rrule: `FREQ=DAILY;INTERVAL=${days};COUNT=${count}`,
  starts: Array.from({ length: count }, (_, index) => first + index * days * DAY),
});

export const stepsIn = (decision: DecisionBody) =>
  eventsOf(decision)
    .filter(isBookingEvent)
    .map(({ type, booking }) => [type, booking.id]);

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
