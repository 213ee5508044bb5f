import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const visitorRoutes = [
  createRoute({
    getParentRoute: () => deskRoute,
    path: 'visitors',
    component: lazyRouteComponent(() => import('./VisitorsPage.js'), 'VisitorsPage'),
  }),
] as const;
