import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, dateOf } from '../shell/base-routes.js';
import type { Day } from '../time/wall-clock.js';

export const daySheetRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'day-sheet',
  validateSearch: ({ date }): { date?: Day } => ({ date: dateOf(date) }),
  component: lazyRouteComponent(() => import('./DaySheetPage.js'), 'DaySheetPage'),
});
