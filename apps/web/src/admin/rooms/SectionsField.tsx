import { Input, MultiSelect, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { readAll } from '../../api/queries.js';
import { useRoomNames } from '../../rooms/room-names.js';
import type { InputProps } from './BufferFields.js';

/** For a new room, as a hall's sections are fixed once it is made. */
export function SectionsField({ hotelId, ...input }: { hotelId: string } & InputProps): ReactNode {
  const { data: rooms = [] } = useQuery(readAll('GET /rooms', { query: { hotelId } }));
  if (rooms.length === 0) return null;
  return (
    <MultiSelect
      label={t('Sections')}
      description={t('Only for a hall: the rooms that it is made of. They cannot be changed later.')}
      data={rooms.filter(({ sections }) => !sections).map(({ id, name }) => ({ value: id, label: name }))}
      searchable
      hidePickedOptions
      limit={100}
      nothingFoundMessage={t('No room has that name')}
      {...input}
    />
  );
}

export function SettledSections({ hotelId, sections }: { hotelId: string; sections: string[] }): ReactNode {
  const roomName = useRoomNames(hotelId);
  return (
    <Input.Wrapper label={t('Sections')} labelElement="div" description={t('They cannot be changed.')}>
      <Text size="sm" mt={4}>
        {sections.map(roomName).join(', ')}
      </Text>
    </Input.Wrapper>
  );
}
