import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, textOf } from '../shell/base-routes.js';

export const STATUSES = ['failed', 'pending', 'delivered', 'dropped'] as const;

export const deliveriesRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'deliveries',
  validateSearch: ({ subscriptionId, status }): { subscriptionId?: string; status?: (typeof STATUSES)[number] } => ({
    subscriptionId: textOf(subscriptionId),
    status: STATUSES.find((each) => each === status),
  }),
  component: lazyRouteComponent(() => import('./DeliveriesPage.js'), 'DeliveriesPage'),
});
