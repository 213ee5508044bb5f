import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, textOf } from '../shell/base-routes.js';
import { isDay, type Day } from '../time/wall-clock.js';

const WHENS = ['upcoming', 'past', 'any', 'dates'] as const;
const STATUSES = [
  'current',
  'unsettled',
  'confirmed',
  'held',
  'requested',
  'waiting',
  'no-show',
  'cancelled',
  'declined',
  'expired',
  'all',
] as const;

export interface Filters {
  q?: string;
  /** The whole chain, not only the chosen hotel. */
  where?: 'chain';
  room?: string;
  when?: (typeof WHENS)[number];
  from?: Day;
  /** The last day that is included. */
  until?: Day;
  status?: (typeof STATUSES)[number];
  by?: 'me';
  /** How many rows, once more have been asked for. */
  rows?: number;
}

export const bookingsRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'bookings',
  validateSearch: ({ q, where, room, when, from, until, status, by, rows }): Filters => ({
    q: textOf(q)?.slice(0, 200),
    where: where === 'chain' ? where : undefined,
    room: textOf(room),
    when: WHENS.find((each) => each === when),
    from: isDay(from) ? from : undefined,
    until: isDay(until) ? until : undefined,
    status: STATUSES.find((each) => each === status),
    by: by === 'me' ? by : undefined,
    rows: /^[1-9]\d{1,2}$/.test(String(rows)) ? Number(rows) : undefined,
  }),
  component: lazyRouteComponent(() => import('./BookingsPage.js'), 'BookingsPage'),
});

export const bookingRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'bookings/$id',
  component: lazyRouteComponent(() => import('./BookingPage.js'), 'BookingPage'),
});

export const historyRoutes = [bookingsRoute, bookingRoute] as const;
