import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, textOf } from '../shell/base-routes.js';

const listRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'subscriptions',
  component: lazyRouteComponent(() => import('./SubscriptionsPage.js'), 'SubscriptionsPage'),
});

export const newSubscriptionRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'subscriptions/new',
  validateSearch: ({ starter }): { starter?: string } => ({ starter: textOf(starter) }),
  component: lazyRouteComponent(() => import('./builder/pages.js'), 'NewSubscriptionPage'),
});

export const subscriptionRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'subscriptions/$id',
  component: lazyRouteComponent(() => import('./builder/pages.js'), 'SubscriptionPage'),
});

export const subscriptionRoutes = [listRoute, newSubscriptionRoute, subscriptionRoute] as const;
