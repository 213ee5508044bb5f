import { Alert, Stack } from '@mantine/core';
import { IconPlugConnectedX } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';

export function InDoubt(): ReactNode {
  return (
    <Alert color="orange" icon={<IconPlugConnectedX />} title={t('No answer came, so this may have gone through')}>
      {t('Try again to find out. Nothing is done twice. If you close this instead, look at the timeline first.')}
    </Alert>
  );
}

/** Fields that must go on showing what was sent, for as long as that can only be repeated. */
export function Lockable({ locked, children }: { locked: boolean; children: ReactNode }): ReactNode {
  return (
    <Stack component="fieldset" gap="sm" m={0} p={0} bd={0} miw={0} {...{ disabled: locked }}>
      {children}
    </Stack>
  );
}
