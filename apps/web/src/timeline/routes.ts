import { createRoute } from '@tanstack/react-router';
import { deskRoute } from '../shell/base-routes.js';

export const timelineRoute = createRoute({ getParentRoute: () => deskRoute, path: '/' });
