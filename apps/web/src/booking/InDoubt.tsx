import { Alert } from '@mantine/core';
import { IconPlugConnectedX } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';

export function InDoubt(): ReactNode {
  return (
    <Alert color="orange" icon={<IconPlugConnectedX />} title={t('No answer came, so this may have gone through')}>
      {t('Try again to find out. That never books twice. If you close this instead, look at the timeline first.')}
    </Alert>
  );
}
