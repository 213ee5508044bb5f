import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const deskRoutes = [
  createRoute({
    getParentRoute: () => deskRoute,
    path: 'desks',
    component: lazyRouteComponent(() => import('./DesksPage.js'), 'DesksPage'),
  }),
] as const;
