import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, dateOf, textOf } from '../shell/base-routes.js';
import type { Day } from '../time/wall-clock.js';

export const planRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'plan',
  validateSearch: ({ floor, room, date }): { floor?: string; room?: string; date?: Day } => ({
    floor: textOf(floor),
    room: textOf(room),
    date: dateOf(date),
  }),
  component: lazyRouteComponent(() => import('./PlanPage.js'), 'PlanPage'),
});
