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
import { SectionsNote } from './SectionsNote.js';

interface Props {
  room: RoomView;
  hotel: Hotel;
}

export function RoomSummary({ room, hotel }: Props): ReactNode {
  const { data: policy } = useQuery(read('GET /rooms/{id}/policy', { id: room.id }));
  return (
    <Text component="div" size="sm" c="dimmed">
      <div>
        {hotel.name} · {seatsOf(room)}
      </div>
      {room.sections && <SectionsNote hall={room} />}
      <ZoneNote timeZone={hotel.timeZone} />
      <br />
      {policy && limitsOf(policy).join(' · ')}
    </Text>
  );
}

export function AnyRoomSummary({ hotel }: Pick<Props, 'hotel'>): ReactNode {
  return (
    <Text size="sm" c="dimmed">
      {hotel.name} · {t('The smallest free room that meets your search')}
      <br />
      <ZoneNote timeZone={hotel.timeZone} />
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
