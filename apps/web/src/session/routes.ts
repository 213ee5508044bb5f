import { createRoute } from '@tanstack/react-router';
import { rootRoute } from '../shell/base-routes.js';

export const accountRoute = createRoute({ getParentRoute: () => rootRoute, path: 'account' });
