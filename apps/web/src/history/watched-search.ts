import type { Filter, Interest } from '@roomlog/contracts';
import { addDays } from '../time/wall-clock.js';
import type { Filters } from './routes.js';

function statusIn({ status }: Filters): Filter['status'] {
  // Whoever watches what is booked also wants to hear when it no longer is.
  if (status === 'current' || status === 'all') return undefined;
  return status === 'unsettled' ? { in: ['held', 'requested', 'waiting'] } : status;
}

function datesIn({ when = 'dates', from, until }: Filters): Filter {
  if (when !== 'dates') return {};
  const end = until && addDays(until, 1);
  if (from && end) return { time: { overlaps: { start: from, end } } };
  return { end: from ? { gt: from } : undefined, start: end ? { lt: end } : undefined };
}

/** None for a search by words, which no filter can express, or of the past. */
export function interestInSearch(filters: Filters, hotelId: string | undefined): Interest | undefined {
  const { q, when, room, by } = filters;
  if (q || when === 'past') return undefined;
  const place = room
    ? ({ kind: 'room', id: room } as const)
    : hotelId
      ? ({ kind: 'hotel', id: hotelId } as const)
      : undefined;
  const within = room ? { roomId: room } : { hotelId };
  const filter = { ...(by && within), status: statusIn(filters), ...datesIn(filters) };
  return { topic: by ? { kind: 'mine' } : place, filter: Object.values(filter).some(Boolean) ? filter : undefined };
}
