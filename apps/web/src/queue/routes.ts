import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const queueRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'queue',
  component: lazyRouteComponent(() => import('./QueuePage.js'), 'QueuePage'),
});
