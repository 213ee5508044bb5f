import { Button, Group, Text } from '@mantine/core';
import { useBlocker, type ShouldBlockFn } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Dialog } from './Dialog.js';

const always: ShouldBlockFn = () => true;
const toAnotherPage: ShouldBlockFn = ({ current, next }) => current.pathname !== next.pathname;

interface Props {
  /** What would be lost, in a sentence. */
  children: string;
  /** Choosing another hotel loses nothing. */
  acrossHotels?: boolean;
}

/** While it is on the page, the user is asked before they leave. */
export function LeavingGuard({ children, acrossHotels }: Props): ReactNode {
  const shouldBlockFn = acrossHotels ? toAnotherPage : always;
  const { status, proceed, reset } = useBlocker({ shouldBlockFn, withResolver: true });
  if (status !== 'blocked') return null;
  return (
    <Dialog opened centered size={420} onClose={reset} title={t('Leave without saving?')}>
      <Text size="sm">{children}</Text>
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
