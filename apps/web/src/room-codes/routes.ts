import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const roomRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'room/$id',

  component: lazyRouteComponent(() => import('./RoomPage.js'), 'RoomPage'),
});
