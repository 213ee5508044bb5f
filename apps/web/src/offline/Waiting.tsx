import { Alert, Button, Group, Text } from '@mantine/core';
import { IconWifiOff } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Dialog } from '../shell/Dialog.js';
import { retryNow, type Delivery } from './courier.js';

/** Says that a request has no answer, and what will become of it. */
export function Waiting({ delivery, children }: { delivery: Delivery; children?: ReactNode }): ReactNode {
  return (
    <Alert color="orange" icon={<IconWifiOff />} title={t('Not confirmed yet')} styles={{ body: { minWidth: 0 } }}>
      <Text size="sm" fw={600} style={{ overflowWrap: 'anywhere' }}>
        {delivery.errand.label}
      </Text>
      <Text size="sm">
        {delivery.waiting === 'busy' ? t('The site is too busy just now.') : t('No site has answered.')}{' '}
        {t('This request is kept on this device and sent again by itself. Nothing is done twice.')}
      </Text>
      {children}
    </Alert>
  );
}

/** For a request that was made with one tap, and has no form to wait in. */
export function WaitingDialog({ delivery, onClose }: { delivery: Delivery; onClose: () => void }): ReactNode {
  return (
    <Dialog opened centered size={440} title={t('Waiting for an answer')} onClose={onClose}>
      <Waiting delivery={delivery} />
      <Group justify="flex-end" gap="xs" mt="md">
        <Button variant="default" onClick={onClose}>
          {t('Close, and keep trying')}
        </Button>
        <Button onClick={retryNow}>{t('Try now')}</Button>
      </Group>
    </Dialog>
  );
}
