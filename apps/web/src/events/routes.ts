import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const eventRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'events/$id',
  component: lazyRouteComponent(() => import('./EventPage.js'), 'EventPage'),
});

export const eventRoutes = [eventRoute] as const;
