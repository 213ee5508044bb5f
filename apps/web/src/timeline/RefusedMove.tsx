import { Button, Stack, Text } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { titleOf } from '../history/labels.js';
import { useRoomNames } from '../rooms/room-names.js';
import { Refused } from '../rules/Refused.js';
import { Dialog } from '../shell/Dialog.js';
import type { Place } from './board.js';
import { dayAndTimesOf } from './period.js';

export interface Props {
  booking: BookingView;
  wanted: Place;
  error: unknown;
  onOverride: (reason: string) => void;
  onClose: () => void;
}

/** Lets a manager make a move that the room's policy has refused. */
export function RefusedMove({ booking, wanted, error, onOverride, onClose }: Props): ReactNode {
  const roomName = useRoomNames(booking.hotelId);
  const describe = (place: Place): string =>
    wanted.roomId === booking.roomId ? dayAndTimesOf(place) : `${roomName(place.roomId)} (${dayAndTimesOf(place)})`;
  return (
    <Dialog opened centered size={480} onClose={onClose} title={t('The booking was not changed')}>
      <Stack gap="sm">
        <div style={{ overflowWrap: 'anywhere' }}>
          <Text fw={600}>{titleOf(booking)}</Text>
          <Text size="sm">{t('From {{was}} to {{wanted}}', { was: describe(booking), wanted: describe(wanted) })}</Text>
          {booking.seriesId && <Text size="sm">{t('The other dates of the series stay as they are.')}</Text>}
        </div>
        <Refused error={error} hotelId={booking.hotelId} onOverride={onOverride} />
        <Button variant="default" ml="auto" onClick={onClose}>
          {t('Leave it where it is')}
        </Button>
      </Stack>
    </Dialog>
  );
}
