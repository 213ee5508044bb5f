import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, textOf } from '../shell/base-routes.js';
import { isDay, type Day } from '../time/wall-clock.js';

const KINDS = ['bookings', 'rooms', 'users', 'subscriptions', 'visits', 'faults', 'erasures', 'log', 'all'] as const;
const OUTCOMES = ['accepted', 'refused'] as const;

export interface Filters {
  /** Only the chosen hotel, not all that the user audits. */
  only?: 'hotel';
  kind?: (typeof KINDS)[number];
  outcome?: (typeof OUTCOMES)[number];
  booking?: string;
  room?: string;
  user?: string;
  site?: string;
  from?: Day;
  /** The last day that is included. */
  until?: Day;
}

export const auditRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'audit',
  validateSearch: (search): Filters => ({
    only: search.only === 'hotel' ? search.only : undefined,
    kind: KINDS.find((each) => each === search.kind),
    outcome: OUTCOMES.find((each) => each === search.outcome),
    booking: textOf(search.booking),
    room: textOf(search.room),
    user: textOf(search.user),
    site: textOf(search.site),
    from: isDay(search.from) ? search.from : undefined,
    until: isDay(search.until) ? search.until : undefined,
  }),
  component: lazyRouteComponent(() => import('./AuditPage.js'), 'AuditPage'),
});
