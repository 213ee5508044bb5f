import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import type { InputOf } from '../api/client.js';
import { Unreachable } from '../api/problem.js';
import { useWrite } from '../api/queries.js';
import { useRoomNames } from '../rooms/room-names.js';
import { Refused } from '../rules/Refused.js';
import { Dialog } from '../shell/Dialog.js';
import { formatPeriod } from '../time/wall-clock.js';
import { titleOf } from './labels.js';
import { PartnerChoice } from './PartnerChoice.js';

export interface Props {
  booking: BookingView;
  /** Without it, the user chooses one. */
  partner?: BookingView;
  onClose: () => void;
}

/** Shows where each of two bookings would go, and gives each the other's room. */
export function SwapDialog({ booking: live, partner: given, onClose }: Props): ReactNode {
  // The stream may tell of the swap before its answer does, and must not turn the plan around.
  const [booking] = useState(live);
  const [partner, setPartner] = useState(given);
  const roomName = useRoomNames(booking.hotelId);
  const { mutate, reset, variables, isPending, error } = useWrite('POST /bookings/{id}/swap');

  function onSuccess({ roomId }: BookingView): void {
    const message = t('“{{title}}” is now in {{room}}.', { title: titleOf(booking), room: roomName(roomId) });
    notifications.show({ title: t('Rooms swapped'), message });
    onClose();
  }
  function swap(overrideReason?: string): void {
    if (!partner) return;
    const attempt: InputOf<'POST /bookings/{id}/swap'> = {
      id: booking.id,
      ifMatch: booking.version,
      body: { with: partner.id, withVersion: partner.version, overrideReason },
    };
    // The very same object has the same key, so a swap that may have gone through is not made twice.
    mutate(error instanceof Unreachable && variables ? variables : attempt, { onSuccess });
  }
  function choose(chosen: BookingView): void {
    setPartner(chosen);
    reset();
  }

  return (
    <Dialog opened centered size={480} onClose={onClose} title={t('Swap rooms')}>
      <Stack gap="sm">
        {!given && <PartnerChoice booking={booking} value={partner} onChange={choose} />}
        {partner && (
          <>
            <Side booking={booking} toRoomId={partner.roomId} />
            <Side booking={partner} toRoomId={booking.roomId} />
            <Text size="sm" c="dimmed">
              {t('Each keeps its time.')}{' '}
              {(booking.seriesId ?? partner.seriesId) && t('The other dates of the series stay as they are.')}
            </Text>
          </>
        )}
        <Refused error={error} hotelId={booking.hotelId} busy={isPending} onOverride={swap} />
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={onClose}>
            {t('Go back')}
          </Button>
          <Button data-autofocus={given && true} disabled={!partner} loading={isPending} onClick={() => swap()}>
            {t('Swap')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}

function Side({ booking, toRoomId }: { booking: BookingView; toRoomId: string }): ReactNode {
  const roomName = useRoomNames(booking.hotelId);
  return (
    <Paper withBorder p="sm" style={{ overflowWrap: 'anywhere' }}>
      <Text fw={600}>{[titleOf(booking), booking.customer?.name].filter(Boolean).join(' · ')}</Text>
      <Text size="sm" c="dimmed">
        {formatPeriod(booking)}
      </Text>
      <Text size="sm">
        {t('From {{was}} to {{wanted}}', { was: roomName(booking.roomId), wanted: roomName(toRoomId) })}
      </Text>
      {booking.doNotMove && (
        <Text size="sm" fw={600}>
          {t('It is marked “Do not move”.')}
        </Text>
      )}
    </Paper>
  );
}
