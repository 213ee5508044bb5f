import { MODULE_METADATA, PATH_METADATA } from '@nestjs/common/constants.js';
import { expect, test } from 'vitest';
import { SiteModule } from '../site.module.js';
import { ACCESS } from './access.js';

type Class = { name: string; prototype: Record<string, object> };

function controllersOf(module: object): Class[] {
  const imports: object[] = Reflect.getMetadata(MODULE_METADATA.IMPORTS, module) ?? [];
  return [...(Reflect.getMetadata(MODULE_METADATA.CONTROLLERS, module) ?? []), ...imports.flatMap(controllersOf)];
}

const routes = controllersOf(SiteModule).flatMap(({ name, prototype }) =>
  Object.getOwnPropertyNames(prototype)
    .filter((method) => method !== 'constructor' && Reflect.hasMetadata(PATH_METADATA, prototype[method]!))
    .map((method) => ({ route: `${name}.${method}`, access: Reflect.getMetadata(ACCESS, prototype[method]!) })),
);
const routesWith = (rule?: string) => routes.filter(({ access }) => access === rule).map(({ route }) => route);

test('every route declares its access', () => {
  expect(routesWith(undefined)).toEqual([]);
});

test('only these routes are public', () => {
  expect(new Set(routesWith('public'))).toEqual(
    new Set([
      'SessionsController.signIn',
      'PasswordLinksController.getPasswordResets',
      'PasswordLinksController.askForPasswordReset',
      'PasswordLinksController.previewPasswordLink',
      'PasswordLinksController.usePasswordLink',
      'SitesController.listSites',
      'HealthController.ready',
      'CalendarController.readFeed',
      'UnsubscribeController.askToStopMail',
      'UnsubscribeController.stopMail',
      'ShowcaseController.getPublicHotel',
      'ShowcaseController.listFreeTimes',
      'ShowcaseController.getPublicPhoto',
      'GuestRequestsController.askAsGuest',
      'GuestRequestsController.showGuestRequest',
      'GuestRequestsController.confirmGuestRequest',
      'GuestRequestsController.cancelGuestRequest',
      'ScreensController.pairScreen',
      'CompanySignInController.leaveForCompany',
      'CompanySignInController.returnFromCompany',
    ]),
  );
});
