import { Alert, Text } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { IconArrowMoveRight } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { useRoomNames } from '../rooms/room-names.js';
import { newRoomOf } from './step-story.js';

/** Says why a meeting is not in the room that was booked, until it is moved again. */
export function RelocationNote({ booking: { id, hotelId } }: { booking: BookingView }): ReactNode {
  const { data: steps } = useQuery(readAll('GET /bookings/{id}/history', { id, query: {} }));
  const roomName = useRoomNames(hotelId);
  const move = steps?.findLast(({ was }) => was?.roomId);
  if (move?.step !== 'Relocated') return null;
  return (
    <Alert role="note" color="orange" icon={<IconArrowMoveRight />} title={t('This meeting was relocated')}>
      <Text size="sm">{newRoomOf(move, roomName)}</Text>
      {move.reason && (
        <Text size="sm" fw={600} style={{ overflowWrap: 'anywhere' }}>
          {t('Reason: {{reason}}', { reason: move.reason })}
        </Text>
      )}
    </Alert>
  );
}
