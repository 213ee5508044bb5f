import { Button, Group, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { useWrite } from '../api/queries.js';
import { Dialog } from '../shell/Dialog.js';
import { Failure } from '../shell/states.js';
import { formatPeriod } from '../time/wall-clock.js';
import { titleOf } from './labels.js';

interface Props {
  booking: BookingView;
  roomName: string | undefined;
  onClose: () => void;
}

export function CancelDialog({ booking, roomName, onClose }: Props): ReactNode {
  const { id } = booking;
  const [opened] = useState(booking.version);
  const { mutate, isPending, error } = useWrite('DELETE /bookings/{id}');
  // Told of someone else's change, the user may cancel all the same.
  const newer = problemIn(error)?.version;

  function onSuccess(): void {
    notifications.show({ title: t('Booking {{id}} is cancelled', { id }), message: formatPeriod(booking) });
    onClose();
  }

  return (
    <Dialog opened centered size={440} onClose={onClose} title={t('Cancel booking {{id}}?', { id })}>
      <Stack gap="sm">
        <div style={{ overflowWrap: 'anywhere' }}>
          <Text fw={600}>{[titleOf(booking), booking.customer?.name].filter(Boolean).join(' · ')}</Text>
          <Text size="sm">{[roomName, formatPeriod(booking)].filter(Boolean).join(' · ')}</Text>
        </div>
        <Text size="sm" c="dimmed">
          {t('The room becomes free for others at once. This cannot be undone.')}
        </Text>
        <Failure error={error} />
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" data-autofocus onClick={onClose}>
            {t('Keep booking')}
          </Button>
          <Button
            color="red"
            loading={isPending}
            onClick={() => mutate({ id, ifMatch: newer ?? opened }, { onSuccess })}
          >
            {newer ? t('Cancel anyway') : t('Cancel booking')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
