import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, textOf } from '../shell/base-routes.js';
import { isDay, type Day } from '../time/wall-clock.js';

export interface TimelineSearch {
  /** Without it, a day. */
  view?: 'week' | 'month';
  /** Without it, the hotel's today. */
  date?: Day;
  room?: string;
  type?: string;
}

export const timelineRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: '/',
  validateSearch: ({ view, date, room, type }): TimelineSearch => ({
    view: view === 'week' || view === 'month' ? view : undefined,
    date: isDay(date) && date >= '1970' && date < '3000' ? date : undefined,
    room: textOf(room),
    type: textOf(type),
  }),
  component: lazyRouteComponent(() => import('./TimelinePage.js'), 'TimelinePage'),
});
