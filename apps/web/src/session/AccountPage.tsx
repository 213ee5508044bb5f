import { SimpleGrid } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { MailCard } from '../mail/MailCard.js';
import { Page } from '../shell/Page.js';
import { PasswordCard } from './PasswordCard.js';
import { useUser } from './session.js';

export function AccountPage(): ReactNode {
  const { name, username, kind } = useUser();
  return (
    <Page title={t('Your account')} note={t('You are signed in as {{name}} ({{username}}).', { name, username })}>
      <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: 'start' }}>
        <MailCard />
        {!kind && <PasswordCard />}
      </SimpleGrid>
    </Page>
  );
}
