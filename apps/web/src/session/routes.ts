import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { rootRoute } from '../shell/base-routes.js';

export const accountRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: 'account',
  component: lazyRouteComponent(() => import('./AccountPage.js'), 'AccountPage'),
});

export const passwordRoutes = [
  createRoute({
    getParentRoute: () => rootRoute,
    path: 'forgot-password',
    staticData: { forAnyone: true },
    component: lazyRouteComponent(() => import('./ForgotPasswordPage.js'), 'ForgotPasswordPage'),
  }),
  createRoute({
    getParentRoute: () => rootRoute,
    path: 'password',
    staticData: { forAnyone: true },
    component: lazyRouteComponent(() => import('./ChoosePasswordPage.js'), 'ChoosePasswordPage'),
  }),
] as const;

export const companyReturnRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: 'company-sign-in',
  staticData: { forAnyone: true },
  component: lazyRouteComponent(() => import('./CompanyReturnPage.js'), 'CompanyReturnPage'),
});
