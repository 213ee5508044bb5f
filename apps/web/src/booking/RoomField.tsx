import { Select } from '@mantine/core';
import type { RoomView } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { seatsOf } from '../rooms/seats.js';

interface Props {
  /** The one that is chosen. A booking moves only within its hotel. */
  room: RoomView | undefined;
  value: string;
  onChange: (roomId: string) => void;
}

export function RoomField({ room, value, onChange }: Props): ReactNode {
  const { data: rooms = [] } = useQuery({
    ...readAll('GET /rooms', { query: { hotelId: room?.hotelId, desks: room?.desk ? 'only' : undefined } }),
    enabled: room !== undefined,
  });
  // A past booking may be in a room that has since been retired.
  const choices = !room || rooms.some(({ id }) => id === room.id) ? rooms : [room, ...rooms];
  return (
    <Select
      label={t('Room')}
      searchable
      allowDeselect={false}
      nothingFoundMessage={t('No room of that name')}
      data={choices.map((each) => ({
        value: each.id,
        label: t('{{room}}, {{seats}}', { room: each.name, seats: seatsOf(each) }),
      }))}
      value={value}
      onFocus={({ target }) => target.select()}
      onChange={(chosen) => chosen && onChange(chosen)}
    />
  );
}
