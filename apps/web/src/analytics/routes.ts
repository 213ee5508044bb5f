import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, dateOf } from '../shell/base-routes.js';
import type { Day } from '../time/wall-clock.js';

export const analyticsRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'analytics',
  validateSearch: ({ from, last, chain }): { from?: Day; last?: Day; chain?: true } => ({
    from: dateOf(from),
    last: dateOf(last),
    chain: chain ? true : undefined,
  }),
  component: lazyRouteComponent(() => import('./AnalyticsPage.js'), 'AnalyticsPage'),
});
