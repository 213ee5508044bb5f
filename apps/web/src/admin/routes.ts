import { createRoute } from '@tanstack/react-router';
import { rootRoute } from '../shell/base-routes.js';

export const adminRoutes = [
  createRoute({ getParentRoute: () => rootRoute, path: 'admin' }),
  createRoute({ getParentRoute: () => rootRoute, path: 'welcome' }),
] as const;
