import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, textOf } from '../shell/base-routes.js';

export const inboxRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'inbox',
  validateSearch: ({ subscriptionId, unread }): { subscriptionId?: string; unread?: boolean } => ({
    subscriptionId: textOf(subscriptionId),
    unread: String(unread) === 'true' || undefined,
  }),
  component: lazyRouteComponent(() => import('./InboxPage.js'), 'InboxPage'),
});
