import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, textOf } from '../shell/base-routes.js';

export const feedsRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'feeds',
  // It opens the form for that room.
  validateSearch: ({ room }): { room?: string } => ({ room: textOf(room) }),
  component: lazyRouteComponent(() => import('./FeedsPage.js'), 'FeedsPage'),
});
