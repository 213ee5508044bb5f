import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const rollCallRoutes = [
  createRoute({
    getParentRoute: () => deskRoute,
    path: 'roll-call',
    component: lazyRouteComponent(() => import('./RollCallPage.js'), 'RollCallPage'),
  }),
] as const;
