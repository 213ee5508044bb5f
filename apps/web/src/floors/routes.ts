import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const floorRoutes = [
  createRoute({
    getParentRoute: () => deskRoute,
    path: 'plan',
    component: lazyRouteComponent(() => import('./PlanPage.js'), 'PlanPage'),
  }),
] as const;
