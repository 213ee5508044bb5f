import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

const planRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'events',
  component: lazyRouteComponent(() => import('./PlanPage.js'), 'PlanPage'),
});

const allocationRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'events/allocation',
  component: lazyRouteComponent(() => import('../allocation/AllocationPage.js'), 'AllocationPage'),
});

export const eventRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'events/$id',
  component: lazyRouteComponent(() => import('./EventPage.js'), 'EventPage'),
});

export const eventRoutes = [planRoute, allocationRoute, eventRoute] as const;
