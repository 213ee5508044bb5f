import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, textOf } from '../shell/base-routes.js';

export const faultsRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'faults',
  validateSearch: ({ fault }): { fault?: string } => ({ fault: textOf(fault) }),
  component: lazyRouteComponent(() => import('./FaultsPage.js'), 'FaultsPage'),
});
