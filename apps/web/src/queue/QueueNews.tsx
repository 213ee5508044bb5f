import { Alert, Button, Group, Text } from '@mantine/core';
import { IconListCheck } from '@tabler/icons-react';
import { Link, useLocation } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useUser } from '../session/session.js';
import { isQueued, useQueue } from './queue.js';

/** What has become of the user's own requests. It stays until they are dismissed, so nobody has to be looking. */
export function QueueNews(): ReactNode {
  const userId = useUser().id;
  const settled = useQueue().entries.filter((entry) => entry.queuedBy.id === userId && !isQueued(entry));
  const onShow = useLocation({ select: ({ pathname }) => pathname === '/queue' });
  if (settled.length === 0 || onShow) return null;
  const confirmed = settled.filter(({ status }) => status === 'confirmed').length;
  const failed = settled.length - confirmed;
  return (
    <Alert color={failed > 0 ? 'orange' : undefined} icon={<IconListCheck />} py="xs" role="status">
      <Group justify="space-between" gap="xs">
        <Text size="sm">
          {confirmed > 0 &&
            t('{{count}} of your queued requests went through.', {
              count: confirmed,
              defaultValue_one: '{{count}} of your queued requests went through.',
            })}{' '}
          {failed > 0 && (
            <b>
              {t('{{count}} queued requests did not go through, and need you.', {
                count: failed,
                defaultValue_one: '{{count}} queued request did not go through, and needs you.',
              })}
            </b>
          )}
        </Text>
        <Button component={Link} to="/queue" variant="default" size="xs">
          {t('See which')}
        </Button>
      </Group>
    </Alert>
  );
}
