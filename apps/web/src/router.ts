import { createRouter } from '@tanstack/react-router';
import { createElement } from 'react';
import { adminRoutes } from './admin/routes.js';
import { analyticsRoute } from './analytics/routes.js';
import { approvalsRoute } from './approvals/routes.js';
import { auditRoute } from './audit/routes.js';
import { daySheetRoute } from './day-sheet/routes.js';
import { deliveriesRoute } from './deliveries/routes.js';
import { desksRoute } from './desks/routes.js';
import { eventRoutes } from './events/routes.js';
import { faultsRoute } from './faults/routes.js';
import { feedsRoute } from './feeds/routes.js';
import { findRoutes } from './find/routes.js';
import { planRoute } from './floors/routes.js';
import { historyRoutes } from './history/routes.js';
import { inboxRoute } from './inbox/routes.js';
import { queueRoute } from './queue/routes.js';
import { rollCallRoute } from './roll-call/routes.js';
import { roomRoute } from './room-codes/routes.js';
import { accountRoute, companyReturnRoute, passwordRoutes } from './session/routes.js';
import { deskRoute, rootRoute } from './shell/base-routes.js';
import { Failure, Loading } from './shell/states.js';
import { subscriptionRoutes } from './subscriptions/routes.js';
import { timelineRoute } from './timeline/routes.js';
import { visitorsRoute } from './visitors/routes.js';

export const router = createRouter({
  routeTree: rootRoute.addChildren([
    deskRoute.addChildren([
      timelineRoute,
      ...findRoutes,
      ...historyRoutes,
      ...eventRoutes,
      inboxRoute,
      ...subscriptionRoutes,
      deliveriesRoute,
      feedsRoute,
      approvalsRoute,
      auditRoute,
      queueRoute,
      planRoute,
      roomRoute,
      desksRoute,
      visitorsRoute,
      rollCallRoute,
      faultsRoute,
      daySheetRoute,
      analyticsRoute,
    ]),
    accountRoute,
    companyReturnRoute,
    ...passwordRoutes,
    ...adminRoutes,
  ]),
  // Plain text, not the router's JSON, which would turn the room "007" or a phone number into something else.
  parseSearch: (search) => Object.fromEntries(new URLSearchParams(search)),
  stringifySearch: (search) => {
    const given = Object.entries(search).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]],
    );
    return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
  },
  defaultPreload: 'intent',
  defaultPendingComponent: Loading,
  defaultErrorComponent: ({ error }) => createElement(Failure, { error, retry: () => location.reload() }),
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
  interface StaticDataRouteOption {
    /** The page has a frame of its own, and needs no session. */
    forAnyone?: true;
  }
}
