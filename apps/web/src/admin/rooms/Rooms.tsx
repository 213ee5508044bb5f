import { Box, Button, Paper, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { Hotel, RoomType, RoomView } from '@roomlog/contracts';
import { IconArmchair, IconClockCog, IconPhoto } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../../api/client.js';
import { problemIn } from '../../api/problem.js';
import { readAll } from '../../api/queries.js';
import { ExportMenu } from '../../exports/ExportMenu.js';
import { useHotels } from '../../hotels/hotels.js';
import { Managed } from '../../hotels/Managed.js';
import { formatNumber } from '../../language.js';
import { Amenities } from '../../rooms/Amenities.js';
import { useRoomNames } from '../../rooms/room-names.js';
import { RoomPhoto } from '../../rooms/RoomPhoto.js';
import { describeAmenity } from '../../rooms/usual-amenities.js';
import { useUser } from '../../session/session.js';
import { Empty, Loaded } from '../../shell/states.js';
import { Dialog } from '../../shell/Dialog.js';
import { WatchButton } from '../../subscriptions/WatchButton.js';
import { Named, RowAction } from '../register/EntryTable.js';
import { Register } from '../register/Register.js';
import { FutureBookings } from './FutureBookings.js';
import { Photos } from './Photos.js';
import { RoomForm } from './RoomForm.js';
import { seatsOf } from '../../rooms/seats.js';

export function Rooms(): ReactNode {
  const { hotel } = useHotels();
  const { may } = useUser();
  const query = useQuery(readAll('GET /room-types', { query: {} }));
  return (
    <Loaded query={query}>
      {(types) =>
        hotel && types.length > 0 ? (
          <Managed>{() => <RoomsOf hotel={hotel} types={types} />}</Managed>
        ) : (
          <Empty icon={IconArmchair} title={t('A room needs a hotel and a room type')}>
            {may('administer', undefined) && (
              <Button component={Link} to="/welcome">
                {t('Continue setting up')}
              </Button>
            )}
          </Empty>
        )
      }
    </Loaded>
  );
}

function RoomsOf({ hotel, types }: { hotel: Hotel; types: RoomType[] }): ReactNode {
  const navigate = useNavigate();
  const roomName = useRoomNames(hotel.id);
  const typeOf = ({ typeId }: RoomView): string => types.find(({ id }) => id === typeId)?.name ?? typeId;
  return (
    <Register
      query={useQuery(readAll('GET /rooms', { query: { hotelId: hotel.id } }))}
      icon={IconArmchair}
      words={{
        about: t('The rooms that can be booked at {{name}}.', { name: hotel.name }),
        search: t('Search rooms'),
        add: t('Add a room'),
        none: t('No rooms yet'),
      }}
      columns={[
        {
          heading: t('Room'),
          cell: (room) => (
            <Named
              name={room.name}
              note={
                <>
                  {typeOf(room)}
                  {room.sections &&
                    ` · ${t('Hall of {{sections}}', { sections: room.sections.map(roomName).join(', ') })}`}
                  <Text span inherit display="block" hiddenFrom="sm">
                    {seatsOf(room)}
                  </Text>
                </>
              }
            >
              <Paper w={72} flex="none" radius="sm">
                <RoomPhoto room={room} />
              </Paper>
            </Named>
          ),
        },
        { heading: t('Seats'), cell: ({ capacity }) => formatNumber(capacity), from: 'sm' },
        { heading: t('Amenities'), cell: ({ amenities }) => <Amenities amenities={amenities} limit={4} />, from: 'md' },
      ]}
      keywords={(room) => [typeOf(room), ...room.amenities.map((amenity) => describeAmenity(amenity).label)]}
      mayAdd
      exportMenu={
        <ExportMenu path="/exports/rooms" query={{ hotelId: hotel.id }} about={t('All rooms of this hotel')} />
      }
      form={(room, ending) => <RoomForm room={room} hotelId={hotel.id} types={types} {...ending} />}
      actions={(room) => (
        <>
          <Box visibleFrom="sm">
            <WatchButton compact topic={{ kind: 'room', id: room.id }} label={room.name} />
          </Box>
          <RowAction
            icon={IconClockCog}
            label={t('Rules of {{name}}', { name: room.name })}
            onClick={() => void navigate({ to: '/admin/rules', search: { room: room.id } })}
          />
          <PhotosAction room={room} />
        </>
      )}
      retirement={{
        allowed: () => true,
        consequence: t('The room can no longer be booked. Its past bookings stay.'),
        retire: ({ id }) => api('DELETE /rooms/{id}', { id }),
        obstacle(error) {
          const problem = problemIn(error);
          return problem?.bookings && <FutureBookings problem={problem} />;
        },
      }}
    />
  );
}

function PhotosAction({ room }: { room: RoomView }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const title = t('Photos of {{name}}', { name: room.name });
  return (
    <>
      <RowAction icon={IconPhoto} label={title} onClick={open} />
      <Dialog opened={opened} onClose={close} title={title}>
        <Photos room={room} onDone={close} />
      </Dialog>
    </>
  );
}
