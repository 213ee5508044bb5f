import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, dateOf } from '../shell/base-routes.js';
import type { Day } from '../time/wall-clock.js';

export const visitorsRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'visitors',
  validateSearch: ({ date }): { date?: Day } => ({ date: dateOf(date) }),
  component: lazyRouteComponent(() => import('./VisitorsPage.js'), 'VisitorsPage'),
});
