import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { useAttempt } from '../api/attempt.js';
import { api, type InputOf } from '../api/client.js';
import { problemIn } from '../api/problem.js';
import { InDoubt, Lockable } from '../booking/InDoubt.js';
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
  const { mutate, reset, inDoubt, isPending, error } = useAttempt((input: InputOf<'POST /bookings/{id}/swap'>) =>
    api('POST /bookings/{id}/swap', input),
  );

  function onSuccess({ roomId }: BookingView): void {
    const message = t('“{{title}}” is now in {{room}}.', { title: titleOf(booking), room: roomName(roomId) });
    notifications.show({ title: t('Rooms swapped'), message });
    onClose();
  }
  /** Both sides are as they were read, so no further try from here could succeed. */
  function onError(refusal: Error): void {
    if (problemIn(refusal)?.code !== 'stale-version') return;
    const message = t('Someone has just changed one of the two bookings. Look at them again before you swap.');
    notifications.show({ color: 'orange', title: t('Nothing was swapped'), message, autoClose: false });
    onClose();
  }
  function swap(overrideReason?: string): void {
    if (!partner) return;
    const attempt: InputOf<'POST /bookings/{id}/swap'> = {
      id: booking.id,
      ifMatch: booking.version,
      body: { with: partner.id, withVersion: partner.version, overrideReason },
    };
    mutate(attempt, { onSuccess, onError });
  }
  function choose(chosen: BookingView): void {
    setPartner(chosen);
    reset();
  }

  return (
    <Dialog opened centered size={480} onClose={onClose} title={t('Swap rooms')}>
      <Stack gap="sm">
        {!given && (
          <Lockable locked={inDoubt}>
            <PartnerChoice booking={booking} value={partner} onChange={choose} />
          </Lockable>
        )}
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
        {inDoubt ? <InDoubt /> : <Refused error={error} hotelId={booking.hotelId} busy={isPending} onOverride={swap} />}
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={onClose}>
            {t('Go back')}
          </Button>
          <Button data-autofocus={given && true} disabled={!partner} loading={isPending} onClick={() => swap()}>
            {inDoubt ? t('Try again') : t('Swap')}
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
