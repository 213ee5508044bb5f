import { createRoute, lazyRouteComponent, redirect } from '@tanstack/react-router';
import { rootRoute, textOf } from '../shell/base-routes.js';

const adminRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: 'admin',
  component: lazyRouteComponent(() => import('./AdminPage.js'), 'AdminPage'),
});
const getParentRoute = (): typeof adminRoute => adminRoute;

const sections = [
  createRoute({
    getParentRoute,
    path: '/',
    beforeLoad: (): void => {
      throw redirect({ to: '/admin/rooms', replace: true });
    },
  }),
  createRoute({
    getParentRoute,
    path: 'rooms',
    component: lazyRouteComponent(() => import('./rooms/Rooms.js'), 'Rooms'),
  }),
  createRoute({
    getParentRoute,
    path: 'rules',
    validateSearch: ({ room }): { room?: string } => ({ room: textOf(room) }),
    component: lazyRouteComponent(() => import('./policies/Policies.js'), 'Policies'),
  }),
  createRoute({
    getParentRoute,
    path: 'equipment',
    component: lazyRouteComponent(() => import('./equipment/Equipment.js'), 'Equipment'),
  }),
  createRoute({
    getParentRoute,
    path: 'desks',
    component: lazyRouteComponent(() => import('./desks/Desks.js'), 'Desks'),
  }),
  createRoute({
    getParentRoute,
    path: 'floors',
    component: lazyRouteComponent(() => import('./floors/Floors.js'), 'Floors'),
  }),
  createRoute({
    getParentRoute,
    path: 'screens',
    component: lazyRouteComponent(() => import('./screens/Screens.js'), 'Screens'),
  }),
  createRoute({
    getParentRoute,
    path: 'room-codes',
    component: lazyRouteComponent(() => import('../room-codes/RoomCodes.js'), 'RoomCodes'),
  }),
  createRoute({
    getParentRoute,
    path: 'conflicts',
    component: lazyRouteComponent(() => import('./conflicts/Conflicts.js'), 'Conflicts'),
  }),
  createRoute({
    getParentRoute,
    path: 'import',
    component: lazyRouteComponent(() => import('../imports/Imports.js'), 'Imports'),
  }),
  createRoute({
    getParentRoute,
    path: 'room-types',
    component: lazyRouteComponent(() => import('./room-types/RoomTypes.js'), 'RoomTypes'),
  }),
  createRoute({
    getParentRoute,
    path: 'hotels',
    component: lazyRouteComponent(() => import('./hotels/Hotels.js'), 'Hotels'),
  }),
  createRoute({
    getParentRoute,
    path: 'users',
    component: lazyRouteComponent(() => import('./users/Users.js'), 'Users'),
  }),
  createRoute({
    getParentRoute,
    path: 'api-keys',
    component: lazyRouteComponent(() => import('./api-keys/ApiKeys.js'), 'ApiKeys'),
  }),
  createRoute({
    getParentRoute,
    path: 'personal-data',
    validateSearch: ({ user }): { user?: string } => ({ user: textOf(user) }),
    component: lazyRouteComponent(() => import('./personal-data/PersonalData.js'), 'PersonalData'),
  }),
  createRoute({
    getParentRoute,
    path: 'status',
    component: lazyRouteComponent(() => import('./status/Status.js'), 'Status'),
  }),
] as const;

const welcomeRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: 'welcome',
  component: lazyRouteComponent(() => import('./welcome/WelcomePage.js'), 'WelcomePage'),
});

export const adminRoutes = [adminRoute.addChildren(sections), welcomeRoute] as const;
