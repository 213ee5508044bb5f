import { createRoute } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const historyRoutes = [
  createRoute({ getParentRoute: () => deskRoute, path: 'bookings' }),
  createRoute({ getParentRoute: () => deskRoute, path: 'bookings/$id' }),
] as const;
