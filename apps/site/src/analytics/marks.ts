import {
  LAYOUTS,
  type Booking,
  type Decision,
  type Obstacles,
  type Period,
  type Refusal,
  type Request,
} from '@roomlog/contracts';
import { MINUTE } from '@roomlog/domain';

export const [CONFIRMED, HELD, NO_SHOW, CANCELLED, ASKED, REFUSED] = [0, 1, 2, 3, 4, 5];

const KINDS: Partial<Record<Booking['status'], number>> = {
  confirmed: CONFIRMED,
  held: HELD,
  'no-show': NO_SHOW,
  cancelled: CANCELLED,
  requested: ASKED,
  waiting: ASKED,
};

/**
 * One stroke of a tally. Every figure is a sum of these, so a change is a mark that takes the old state back and one for
 * the new. Their order does not matter, and nothing is ever looked up to be overwritten.
 */
export interface Mark extends Period {
  readonly roomId: string;
  readonly kind: number;
  readonly weight: 1 | -1;
  /** Its place in `LAYOUTS`, from 1. */
  readonly layout: number;
  readonly attendees: number;
  /** In minutes. Negative if it counts for no lead time. */
  readonly lead: number;
}

/** @param askedAt for its first step */
export function markOf(booking: Booking, weight: Mark['weight'], askedAt = Infinity): Mark | undefined {
  const { roomId, start, end, status, layout, attendees = 0, via } = booking;
  const kind = KINDS[status];
  if (kind === undefined) return undefined;
  const lead = askedAt < end && via !== 'import' ? Math.max(0, Math.floor((start - askedAt) / MINUTE)) : -1;
  return { roomId, start, end, kind, weight, layout: layout ? LAYOUTS.indexOf(layout) + 1 : 0, attendees, lead };
}

function datesRefused(request: Request, refusal: Refusal): (Period & { roomId: string })[] {
  if ((request.type !== 'BookRoom' && request.type !== 'BookEvent') || ('via' in request && request.via === 'import'))
    return [];
  if ('dates' in refusal) return takenAmong(refusal, request.roomId);
  const isTaken = refusal.reason === 'room-taken' || refusal.reason === 'no-room-free';
  return isTaken && request.type === 'BookRoom' ? [request] : [];
}

function takenAmong({ dates }: Obstacles, usualRoom: string): (Period & { roomId: string })[] {
  return dates.flatMap(({ start, end, breach, roomId = usualRoom }) =>
    breach.reason === 'room-taken' ? { start, end, roomId } : [],
  );
}

/** The demand that a decision turned away. */
export function refusalsIn(decision: Decision): Mark[] {
  return [decision, ...(decision.settles ?? [])]
    .flatMap(({ command, outcome }) =>
      command && outcome.status === 'refused' ? datesRefused(command.request, outcome.refusal) : [],
    )
    .map(({ roomId, start }) => ({
      roomId,
      start,
      end: start + 1,
      kind: REFUSED,
      weight: 1,
      layout: 0,
      attendees: 0,
      lead: -1,
    }));
}
