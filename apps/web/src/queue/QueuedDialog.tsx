import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { wordsOf } from '../api/problem.js';
import { useStore } from '../connection/store.js';
import { Dialog } from '../shell/Dialog.js';
import classes from './queue.module.css';
import { queuedAnswers } from './queued-answer.js';

/** A dialog, as a note in the corner is what a booking gets, and a busy clerk would take it for one. */
export function QueuedDialog(): ReactNode {
  const [answer, ...later] = useStore(queuedAnswers);
  if (!answer) return null;
  const close = (): void => queuedAnswers.set(later);
  return (
    <Dialog opened centered size={460} title={t('Queued, not confirmed')} onClose={close}>
      <Stack gap="sm">
        <div className={classes.ticket}>{answer.label}</div>
        <Text size="sm">
          {answer.checkIn
            ? t('This site cannot record the check-in now. It has kept it, and sends it as soon as it can.')
            : t('This site cannot confirm anything now. It has kept the request, and sends it as soon as it can.')}{' '}
          {!answer.checkIn && <b>{t('Do not promise the room yet: another site may give it away first.')}</b>}
        </Text>
        {answer.warning && (
          <Alert color="orange" icon={<IconAlertTriangle />} title={t('It will probably be refused')}>
            {wordsOf(answer.warning)}
          </Alert>
        )}
        <Group justify="flex-end" gap="xs">
          <Button variant="subtle" component={Link} to="/queue" onClick={close}>
            {t('See the queue')}
          </Button>
          <Button variant="default" data-autofocus onClick={close}>
            {t('Understood')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
