import type { BookingsQuery } from '@roomlog/contracts';
import { addDays } from '../time/wall-clock.js';
import type { Filters } from './routes.js';

export type Settled = Filters & Required<Pick<Filters, 'when' | 'status'>>;

/** The choices that stand for several statuses. */
export const STATUSES: Partial<Record<Settled['status'], string>> = {
  current: 'live,requested,waiting',
  unsettled: 'held,requested,waiting',
};

export const NO_FILTERS: Filters = {
  where: undefined,
  room: undefined,
  when: undefined,
  from: undefined,
  until: undefined,
  status: undefined,
  by: undefined,
};

/** Browsing starts with what is to come. A search looks through everything, as does one for what has lapsed. */
export function withDefaults(filters: Filters): Settled {
  const { q, from, until, status } = filters;
  const lapsed = status === 'no-show' || status === 'expired';
  const when = filters.when ?? ((from ?? until) ? 'dates' : q || lapsed ? 'any' : 'upcoming');
  return { ...filters, when, status: status ?? (q ? 'all' : 'current') };
}

export function countOf({ where, room, when, from, until, status, by }: Filters): number {
  return [where, room, when ?? from ?? until, status, by].filter(Boolean).length;
}

export function queryFor(filters: Settled, hotelId: string | undefined): Partial<BookingsQuery> {
  const { q, room, when, from, until, status, by } = filters;
  const now = new Date().toISOString();
  const periods: Record<Settled['when'], Partial<BookingsQuery>> = {
    upcoming: { from: now },
    past: { to: now, order: 'desc' },
    any: { order: 'desc' },
    dates: { from, to: until && addDays(until, 1) },
  };
  return { q, hotelId, roomId: room, status: STATUSES[status] ?? status, bookedBy: by, ...periods[when] };
}
