import { Alert, Text } from '@mantine/core';
import type { Hotel, RoomView } from '@roomlog/contracts';
import { IconUserCheck } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { seatsOf } from '../rooms/seats.js';
import { limitsOf } from '../rules/limits.js';
import { ZoneNote } from '../time/ZoneNote.js';

interface Props {
  room: RoomView;
  hotel: Hotel;
  /** The dialog's title does not name the room. */
  named: boolean;
}

export function RoomSummary({ room, hotel, named }: Props): ReactNode {
  const { data: policy } = useQuery(read('GET /rooms/{id}/policy', { id: room.id }));
  return (
    <Text size="sm" c="dimmed">
      {[named && room.name, hotel.name, seatsOf(room)].filter(Boolean).join(' · ')}
      <br />
      <ZoneNote timeZone={hotel.timeZone} />
      <br />
      {policy && limitsOf(policy).join(' · ')}
    </Text>
  );
}

export function ApprovalNote(): ReactNode {
  return (
    <Alert role="note" py="xs" icon={<IconUserCheck />}>
      {t('This room needs approval. You are sending a request, and the room is not booked until a manager approves.')}
    </Alert>
  );
}
