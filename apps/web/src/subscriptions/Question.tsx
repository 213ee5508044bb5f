import { Button, Group, Stack } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Dialog } from '../shell/Dialog.js';

interface Props {
  title: string;
  /** On the button that says yes. */
  answer: string;
  /** It cannot be undone. */
  grave?: boolean;
  busy: boolean;
  onYes: () => void;
  onClose: () => void;
  children: ReactNode;
}

export function Question({ title, answer, grave, busy, onYes, onClose, children }: Props): ReactNode {
  return (
    <Dialog opened centered size={440} title={title} onClose={onClose}>
      <Stack gap="sm" style={{ overflowWrap: 'anywhere' }}>
        {children}
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={onClose} data-autofocus>
            {t('Not now')}
          </Button>
          <Button color={grave ? 'red' : undefined} loading={busy} onClick={onYes}>
            {answer}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
