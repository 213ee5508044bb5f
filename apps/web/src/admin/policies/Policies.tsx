import { Select, Stack, Text } from '@mantine/core';
import type { Hotel, RoomView } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { readAll } from '../../api/queries.js';
import { Managed } from '../../hotels/Managed.js';
import { Loaded } from '../../shell/states.js';
import { PolicyEditor } from './PolicyEditor.js';

/** No room can have this id. */
const HOTEL = '*';

export function Policies(): ReactNode {
  return <Managed>{(hotel) => <PoliciesAt hotel={hotel} />}</Managed>;
}

function PoliciesAt({ hotel }: { hotel: Hotel }): ReactNode {
  const query = useQuery(readAll('GET /rooms', { query: { hotelId: hotel.id, desks: 'true' } }));
  const roomId = useSearch({ from: '/admin/rules', select: ({ room }) => room });
  return (
    <Loaded query={query}>
      {(rooms) => {
        const room = rooms.find(({ id }) => id === roomId);
        return (
          <Stack>
            <Text c="dimmed" size="sm">
              {t("A room follows its hotel's rules unless it has its own. A manager can override them with a reason.")}
            </Text>
            <SubjectPicker rooms={rooms} room={room} />
            <PolicyEditor key={room?.id ?? HOTEL} hotel={hotel} room={room} />
          </Stack>
        );
      }}
    </Loaded>
  );
}

function SubjectPicker({ rooms, room }: { rooms: RoomView[]; room: RoomView | undefined }): ReactNode {
  const navigate = useNavigate();
  const differs = ({ policy = {} }: RoomView): boolean => Object.keys(policy).length > 0;
  const optionOf = ({ id, name }: RoomView): { value: string; label: string } => ({ value: id, label: name });
  return (
    <Select
      label={t('Rules of')}
      maw={320}
      data={[
        { value: HOTEL, label: t('The whole hotel') },
        { group: t('Rooms with rules of their own'), items: rooms.filter(differs).map(optionOf) },
        { group: t('Rooms that follow the hotel'), items: rooms.filter((each) => !differs(each)).map(optionOf) },
      ]}
      searchable={rooms.length > 20}
      limit={100}
      maxDropdownHeight={400}
      allowDeselect={false}
      value={room?.id ?? HOTEL}
      onChange={(id) => void navigate({ to: '/admin/rules', search: { room: id && id !== HOTEL ? id : undefined } })}
    />
  );
}
