import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Sections } from '../shell/Sections.js';

/** The pages behind the bell. */
export function InboxSections(): ReactNode {
  const sections = [
    { to: '/inbox', label: t('Inbox') },
    { to: '/subscriptions', label: t('Subscriptions') },
    { to: '/deliveries', label: t('Deliveries') },
  ] as const;
  return <Sections label={t('Notifications')} sections={sections} />;
}
