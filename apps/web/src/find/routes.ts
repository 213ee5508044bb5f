import { createRoute } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const findRoutes = [
  createRoute({ getParentRoute: () => deskRoute, path: 'find' }),
  createRoute({ getParentRoute: () => deskRoute, path: 'now' }),
] as const;
