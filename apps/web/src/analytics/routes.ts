import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const analyticsRoutes = [
  createRoute({
    getParentRoute: () => deskRoute,
    path: 'analytics',
    component: lazyRouteComponent(() => import('./AnalyticsPage.js'), 'AnalyticsPage'),
  }),
] as const;
