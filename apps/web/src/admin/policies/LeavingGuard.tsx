import { Button, Group, Text } from '@mantine/core';
import { useBlocker } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Dialog } from '../../shell/Dialog.js';

const always = (): boolean => true;

/** While it is on the page, the user is asked before they leave. */
export function LeavingGuard(): ReactNode {
  const { status, proceed, reset } = useBlocker({ shouldBlockFn: always, withResolver: true });
  if (status !== 'blocked') return null;
  return (
    <Dialog opened centered size={420} onClose={reset} title={t('Leave without saving?')}>
      <Text size="sm">{t('Your changes to these rules will be lost.')}</Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={reset} data-autofocus>
          {t('Stay')}
        </Button>
        <Button color="red" onClick={proceed}>
          {t('Leave')}
        </Button>
      </Group>
    </Dialog>
  );
}
