import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { dateOf, deskRoute, textOf } from '../shell/base-routes.js';
import type { Day } from '../time/wall-clock.js';

export interface TimelineSearch {
  /** Without it, a day. */
  view?: 'week' | 'month';
  /** Without it, the hotel's today. */
  date?: Day;
  room?: string;
  type?: string;
  /** The past moment on show: with an offset, or without one in the hotel's time. */
  asOf?: string;
}

const isMoment = (text: unknown): text is string =>
  typeof text === 'string' &&
  /^(19[7-9]|2\d\d)\d-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/.test(text) &&
  !Number.isNaN(Date.parse(text));

export const timelineRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: '/',
  validateSearch: ({ view, date, room, type, asOf }): TimelineSearch => ({
    view: view === 'week' || view === 'month' ? view : undefined,
    date: dateOf(date),
    room: textOf(room),
    type: textOf(type),
    asOf: isMoment(asOf) ? asOf : undefined,
  }),
  component: lazyRouteComponent(() => import('./TimelinePage.js'), 'TimelinePage'),
});
