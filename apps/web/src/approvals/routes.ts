import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const approvalsRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'approvals',
  component: lazyRouteComponent(() => import('./ApprovalsPage.js'), 'ApprovalsPage'),
});
