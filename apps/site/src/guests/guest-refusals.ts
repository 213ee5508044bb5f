import type { Refusal } from '@roomlog/contracts';
import type { RoomRules } from '@roomlog/domain';
import { Problem } from '../http/problem.js';
import type { Link } from '../link/link.js';
import { problemOf } from '../requests/refusals.js';

/** The same for what is switched off, retired, kept for staff, or was never there. */
export function notOffered(): Problem {
  return new Problem(404, 'not-found', 'This cannot be booked online. Please contact the hotel.');
}

export function unknownLink(): Problem {
  return new Problem(404, 'link-not-valid', 'This link is not complete, or no longer leads to a booking of yours.');
}

export function tooLateToCancel(): Problem {
  return new Problem(422, 'too-late-to-cancel', 'This can no longer be cancelled online. Please contact the hotel.');
}

/** Nothing of a guest's is queued: nobody at the desk could tell them how it ended. */
export function requireInTouch({ isCutOff }: Link): void {
  if (!isCutOff) return;
  const detail = 'Online booking is interrupted just now, and nothing was changed. Please try again in a few minutes.';
  throw new Problem(503, 'cut-off', detail, {}, 30);
}

/** A guest is not told what is in the way: not another booking, nor a closure's name. */
export function guestProblemOf(refusal: Refusal, rules?: RoomRules): Problem {
  switch (refusal.reason) {
    case 'room-taken':
    case 'closed':
    case 'outside-opening-hours':
      return new Problem(409, 'not-free', 'The room is not free at that time. Please choose another.');
    case 'not-found':
    case 'retired':
    case 'not-allowed-to-book':
      return notOffered();
    case 'in-the-past':
      return new Problem(422, refusal.reason, 'That time has passed.');
    case 'too-late-to-cancel':
      return tooLateToCancel();
    case 'late':
    case 'timed-out':
      return new Problem(
        410,
        'late',
        'This did not reach the hotel in time, and nothing was changed. Please ask anew.',
      );
    default:
      return problemOf(refusal, {}, { rules });
  }
}
