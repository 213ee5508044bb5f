import { IconBuildingOff, IconMapQuestion } from '@tabler/icons-react';
import { createRootRoute, createRoute, Navigate, Outlet, retainSearchParams } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { isDay, type Day } from '../time/wall-clock.js';
import { Page } from './Page.js';
import { Shell } from './Shell.js';
import { Empty } from './states.js';

/** A search parameter as text. Anything else in a URL is dropped, so a mistyped link opens the page's default. */
export function textOf(value: unknown): string | undefined {
  return (typeof value === 'string' && value !== '') || typeof value === 'number' ? String(value) : undefined;
}

export const dateOf = (value: unknown): Day | undefined =>
  isDay(value) && value >= '1970' && value < '3000' ? value : undefined;

export const rootRoute = createRootRoute({
  component: Shell,
  validateSearch: (search): { hotel?: string } => ({ hotel: textOf(search.hotel) }),
  search: { middlewares: [retainSearchParams(['hotel'])] },
  notFoundComponent: () => (
    <Page title={t('Page not found')}>
      <Empty icon={IconMapQuestion} title={t('There is no page at this address')} />
    </Page>
  ),
});

function WithHotel(): ReactNode {
  const { hotel } = useHotels();
  const { may } = useUser();
  if (hotel) return <Outlet />;
  if (may('administer', undefined)) return <Navigate to="/welcome" replace />;
  return (
    <Page title={t('No hotel yet')}>
      <Empty icon={IconBuildingOff} title={t('You have no role at any hotel in service')}>
        {t('Ask an admin to give you one.')}
      </Empty>
    </Page>
  );
}

/** The parent of the pages that need a hotel. */
export const deskRoute = createRoute({ getParentRoute: () => rootRoute, id: 'desk', component: WithHotel });
