import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const rollCallRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'roll-call',

  component: lazyRouteComponent(() => import('./RollCallPage.js'), 'RollCallPage'),
});
