import { Button, Group, Stack, Text, ThemeIcon } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { IconCheck, IconUserCheck } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { useWrite } from '../api/queries.js';
import { BookingDialog } from '../booking/BookingDialog.js';
import { Refused } from '../rules/Refused.js';
import { Dialog } from '../shell/Dialog.js';
import { formatClock } from '../time/wall-clock.js';

interface Props {
  booking: BookingView;
  roomName: string;
  onClose: () => void;
}

/** It covers the list, which shifts as the room leaves it, so that a second tap cannot book the next room. */
export function BookedNow({ booking, roomName: room, onClose }: Props): ReactNode {
  const cancel = useWrite('POST /bookings/{id}/cancel');
  const [editing, setEditing] = useState(false);
  const requested = booking.status === 'requested';
  const undo = (overrideReason?: string): void =>
    cancel.mutate({ id: booking.id, body: { overrideReason } }, { onSuccess: onClose });
  if (editing) return <BookingDialog booking={booking} onClose={onClose} />;
  return (
    <Dialog opened centered size={440} onClose={onClose} title={t('Booking {{id}}', { id: booking.id })}>
      <Stack align="center" ta="center">
        <ThemeIcon size={56} radius="xl" {...(requested && { variant: 'light', color: 'orange' })}>
          {requested ? <IconUserCheck size={32} /> : <IconCheck size={32} />}
        </ThemeIcon>
        <Text fw={650} size="lg">
          {requested
            ? t('{{room}} is requested. It is not yours until a manager approves.', { room })
            : t('{{room}} is booked until {{time}}', { room, time: formatClock(booking.end) })}
        </Text>
        <Refused error={cancel.error} hotelId={booking.hotelId} onOverride={undo} busy={cancel.isPending} />
        <Group gap="xs" justify="center">
          <Button variant="default" loading={cancel.isPending} onClick={() => undo()}>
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
