import type { BookingsQuery } from '@roomlog/contracts';
import { addDays } from '../time/wall-clock.js';
import type { Filters } from './routes.js';

export type Settled = Filters & Required<Pick<Filters, 'when' | 'status'>>;

export const NO_FILTERS: Filters = {
  where: undefined,
  room: undefined,
  when: undefined,
  from: undefined,
  until: undefined,
  status: undefined,
  by: undefined,
};

/** Browsing starts with what is to come. A search looks through everything. */
export function withDefaults(filters: Filters): Settled {
  const { q, from, until } = filters;
  const when = filters.when ?? ((from ?? until) ? 'dates' : q ? 'any' : 'upcoming');
  return { ...filters, when, status: filters.status ?? (q ? 'all' : 'confirmed') };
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
  return { q, hotelId, roomId: room, status, bookedBy: by, ...periods[when] };
}
