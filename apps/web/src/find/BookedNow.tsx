import { Button, Group, Stack, Text, ThemeIcon } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { IconCheck } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { useWrite } from '../api/queries.js';
import { BookingDialog } from '../booking/BookingDialog.js';
import { Dialog } from '../shell/Dialog.js';
import { Failure } from '../shell/states.js';
import { formatClock } from '../time/wall-clock.js';

interface Props {
  booking: BookingView;
  roomName: string;
  onClose: () => void;
}

/** It covers the list, which shifts as the room leaves it, so that a second tap cannot book the next room. */
export function BookedNow({ booking, roomName: room, onClose }: Props): ReactNode {
  const cancel = useWrite('DELETE /bookings/{id}');
  const [editing, setEditing] = useState(false);
  if (editing) return <BookingDialog booking={booking} onClose={onClose} />;
  return (
    <Dialog opened centered size={440} onClose={onClose} title={t('Booking {{id}}', { id: booking.id })}>
      <Stack align="center" ta="center">
        <ThemeIcon size={56} radius="xl">
          <IconCheck size={32} />
        </ThemeIcon>
        <Text fw={650} size="lg">
          {t('{{room}} is booked until {{time}}', { room, time: formatClock(booking.end) })}
        </Text>
        <Failure error={cancel.error} />
        <Group gap="xs" justify="center">
          <Button
            variant="default"
            loading={cancel.isPending}
            onClick={() => cancel.mutate({ id: booking.id }, { onSuccess: onClose })}
          >
            {t('Undo')}
          </Button>
          <Button variant="default" onClick={() => setEditing(true)}>
            {t('Add details')}
          </Button>
          <Button data-autofocus onClick={onClose}>
            {t('Done')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
