import { IconCategory } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../../api/client.js';
import { readAll } from '../../api/queries.js';
import { formatNumber } from '../../language.js';
import { WatchButton } from '../../subscriptions/WatchButton.js';
import { Named } from '../register/EntryTable.js';
import { Register } from '../register/Register.js';
import { RoomTypeForm } from './RoomTypeForm.js';

export function RoomTypes(): ReactNode {
  const { data: rooms } = useQuery(readAll('GET /rooms', { query: { desks: 'true' } }));
  return (
    <Register
      query={useQuery(readAll('GET /room-types', { query: {} }))}
      icon={IconCategory}
      words={{
        about: t('Staff look for rooms by type. Every hotel shares these.'),
        search: t('Search types'),
        add: t('Add a type'),
        none: t('No room types yet'),
      }}
      columns={[
        { heading: t('Room type'), cell: ({ name }) => <Named name={name} /> },
        {
          heading: t('Rooms'),
          cell: ({ id }) => rooms && formatNumber(rooms.filter(({ typeId }) => typeId === id).length),
        },
      ]}
      mayAdd
      form={(type, ending) => <RoomTypeForm type={type} {...ending} />}
      actions={({ id, name }) => <WatchButton compact topic={{ kind: 'room-type', id }} label={name} />}
      retirement={{
        allowed: () => true,
        consequence: t('The type will no longer be offered. No room in service may have it.'),
        retire: ({ id }) => api('DELETE /room-types/{id}', { id }),
      }}
    />
  );
}
