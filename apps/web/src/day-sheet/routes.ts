import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const daySheetRoutes = [
  createRoute({
    getParentRoute: () => deskRoute,
    path: 'day-sheet',
    component: lazyRouteComponent(() => import('./DaySheetPage.js'), 'DaySheetPage'),
  }),
] as const;
