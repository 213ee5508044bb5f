import { IconLock } from '@tabler/icons-react';
import { Outlet, useLocation } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Sections } from '../shell/Sections.js';
import { Empty } from '../shell/states.js';

export function AdminPage(): ReactNode {
  const { may, maySomewhere } = useUser();
  const pathname = useLocation({ select: (location) => location.pathname });
  const sections = [
    { to: '/admin/rooms', label: t('Rooms'), allowed: maySomewhere('manage') },
    { to: '/admin/desks', label: t('Desks'), allowed: maySomewhere('manage') },
    { to: '/admin/rules', label: t('Rules'), allowed: maySomewhere('manage') },
    { to: '/admin/equipment', label: t('Equipment'), allowed: maySomewhere('manage') },
    { to: '/admin/floors', label: t('Floors'), allowed: maySomewhere('manage') },
    { to: '/admin/screens', label: t('Screens'), allowed: maySomewhere('manage') },
    { to: '/admin/room-codes', label: t('QR codes'), allowed: maySomewhere('manage') },
    { to: '/admin/conflicts', label: t('Conflicts'), allowed: maySomewhere('manage') },
    { to: '/admin/import', label: t('Import'), allowed: maySomewhere('manage') },
    { to: '/admin/room-types', label: t('Room types'), allowed: may('manage', undefined) },
    { to: '/admin/hotels', label: t('Hotels'), allowed: maySomewhere('administer') },
    { to: '/admin/users', label: t('Users'), allowed: maySomewhere('administer') },
    { to: '/admin/api-keys', label: t('API keys'), allowed: maySomewhere('administer') },
    { to: '/admin/personal-data', label: t('Personal data'), allowed: may('administer', undefined) },
    { to: '/admin/status', label: t('Status'), allowed: may('administer', undefined) },
  ] as const;
  const offered = sections.filter(({ allowed }) => allowed);
  const forbidden = sections.some(({ to, allowed }) => !allowed && pathname.startsWith(to));
  return (
    <Page title={t('Admin')}>
      {offered.length > 0 && <Sections label={t('Admin')} sections={offered} />}
      {forbidden ? <Empty icon={IconLock} title={t('Your role does not allow this.')} /> : <Outlet />}
    </Page>
  );
}
