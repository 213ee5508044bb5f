import { LAYOUTS, type LayoutName } from '@roomlog/contracts';
import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { deskRoute, textOf } from '../shell/base-routes.js';
import { isDay, type WallTime } from '../time/wall-clock.js';

export interface Wish {
  /** Search the whole chain, not only the chosen hotel. */
  where?: 'chain';
  start?: WallTime;
  end?: WallTime;
  type?: string;
  seats?: number;
  layout?: LayoutName;
  /** For a manager: also the rooms that need an override. */
  rules?: 'ignore';
  /** With commas between them. */
  amenities?: string;
}

function wallTimeIn(value: unknown): WallTime | undefined {
  const [time, day] = /^(.{10})T(?:[01]\d|2[0-3]):[0-5]\d$/.exec(String(value)) ?? [];
  return isDay(day) ? time : undefined;
}

export const findRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'find',
  validateSearch: ({ where, start, end, type, seats, layout, rules, amenities }): Wish => ({
    where: where === 'chain' ? where : undefined,
    start: wallTimeIn(start),
    end: wallTimeIn(end),
    type: textOf(type),
    seats: /^[1-9]\d{0,5}$/.test(String(seats)) ? Number(seats) : undefined,
    layout: LAYOUTS.find((name) => name === layout),
    rules: rules === 'ignore' ? rules : undefined,
    amenities: textOf(amenities),
  }),
  component: lazyRouteComponent(() => import('./FindPage.js'), 'FindPage'),
});

const nowRoute = createRoute({
  getParentRoute: () => deskRoute,
  path: 'now',
  component: lazyRouteComponent(() => import('./BookNowPage.js'), 'BookNowPage'),
});

export const findRoutes = [findRoute, nowRoute] as const;
