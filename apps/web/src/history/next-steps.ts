import { CHECK_IN_OPENS_MINUTES, type BookingView } from '@roomlog/contracts';
import type { SignedIn } from '../session/session.js';
import { hasBegun, isOver } from './labels.js';

/** Each is `POST /bookings/{id}/STEP`. */
export type Step = 'confirm' | 'approve' | 'restore' | 'check-in' | 'extend' | 'end' | 'decline' | 'cancel';

const MINUTE = 60_000;

/** It has the room or asks for it, whether or not its time has passed. */
export const stands = ({ status }: Pick<BookingView, 'status'>): boolean =>
  ['confirmed', 'held', 'requested', 'waiting'].includes(status);

export const mayChange = ({ looksAfter, may }: SignedIn, booking: BookingView): boolean =>
  looksAfter(booking) && (!isOver(booking) || may('manage', booking.hotelId));

export const isSwappable = ({ status }: BookingView): boolean => status === 'confirmed' || status === 'held';

function stepsOnTheDay(booking: BookingView): Step[] {
  if (isOver(booking) || Date.parse(booking.start) - Date.now() > CHECK_IN_OPENS_MINUTES * MINUTE) return [];
  const checkIn: Step[] = booking.checkedInAt ? [] : ['check-in'];
  return hasBegun(booking) ? [...checkIn, 'extend', 'end'] : [...checkIn, 'extend'];
}

/** What is offered, the likeliest first. The site has the last word. */
export function nextSteps(user: SignedIn, booking: BookingView): Step[] {
  if (!mayChange(user, booking)) return [];
  switch (booking.status) {
    case 'confirmed':
      return [...stepsOnTheDay(booking), 'cancel'];
    case 'held':
      return ['confirm', 'cancel'];
    case 'requested':
      return user.may('manage', booking.hotelId) ? ['approve', 'decline', 'cancel'] : ['cancel'];
    case 'waiting':
      return ['cancel'];
    case 'cancelled':
      return ['restore'];
    default:
      return [];
  }
}

export const endsIt = (step: Step): boolean => step === 'cancel' || step === 'decline';

/** The other steps are for one meeting, on its day. */
export const suitsSeries = (step: Step): boolean => !['check-in', 'extend', 'end'].includes(step);

export const takesScope = (step: Step, { seriesId }: BookingView): boolean =>
  seriesId !== undefined && suitsSeries(step);

export const needsNoAsking = (step: Step, booking: BookingView): boolean =>
  ['confirm', 'approve', 'restore'].includes(step) && !takesScope(step, booking);
