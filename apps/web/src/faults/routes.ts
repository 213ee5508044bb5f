import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const faultRoutes = [
  createRoute({
    getParentRoute: () => deskRoute,
    path: 'faults',
    component: lazyRouteComponent(() => import('./FaultsPage.js'), 'FaultsPage'),
  }),
] as const;
