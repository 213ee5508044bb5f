import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, dateOf } from '../shell/base-routes.js';
import type { Day } from '../time/wall-clock.js';

export const desksRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'desks',
  validateSearch: ({ date }): { date?: Day } => ({ date: dateOf(date) }),
  component: lazyRouteComponent(() => import('./DesksPage.js'), 'DesksPage'),
});
