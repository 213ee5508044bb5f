import type { Hotel, Person, RoomView } from '@roomlog/contracts';
import { IconArmchair } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../../api/client.js';
import { readAll } from '../../api/queries.js';
import { useDesks } from '../../desks/DeskDialog.js';
import { Managed } from '../../hotels/Managed.js';
import { Amenities } from '../../rooms/Amenities.js';
import { nameOf } from '../../session/people.js';
import { Loaded } from '../../shell/states.js';
import { dayOf, nowAt } from '../../time/wall-clock.js';
import { Named } from '../register/EntryTable.js';
import { Register } from '../register/Register.js';
import { DeskForm } from './DeskForm.js';

export function Desks(): ReactNode {
  return <Managed>{(hotel) => <DesksOf hotel={hotel} />}</Managed>;
}

function DesksOf({ hotel }: { hotel: Hotel }): ReactNode {
  const query = useQuery(readAll('GET /rooms', { query: { hotelId: hotel.id, desks: 'only' } }));
  const types = useQuery(readAll('GET /room-types', { query: {} }));
  const seating = useDesks(hotel.id, dayOf(nowAt(hotel.timeZone)));
  const owners = new Map(seating.data?.map(({ id, assigned }) => [id, assigned?.person]));
  const ownerOf = (desk: RoomView | undefined): Person | null => (desk?.assigned && owners.get(desk.id)) || null;
  function noteOn(desk: RoomView): string {
    const owner = ownerOf(desk);
    return owner ? t('Assigned: {{name}}', { name: nameOf(owner) }) : t('Hot desk');
  }
  return (
    <Register<RoomView>
      query={query}
      icon={IconArmchair}
      words={{
        about: t("A desk is booked by the day or the half day, or is one person's own."),
        search: t('Search desks'),
        add: t('Add desks'),
        none: t('No desks yet'),
      }}
      columns={[
        { heading: t('Desk'), cell: (desk) => <Named name={desk.name} note={noteOn(desk)} /> },
        { heading: t('Amenities'), cell: ({ amenities }) => <Amenities amenities={amenities} limit={4} />, from: 'sm' },
      ]}
      keywords={(desk) => [noteOn(desk)]}
      mayAdd
      form={(desk, ending) => (
        <Loaded query={seating}>
          {() => (
            <Loaded query={types}>
              {(all) => (
                <DeskForm
                  desk={desk}
                  owner={ownerOf(desk)}
                  hotelId={hotel.id}
                  types={all}
                  usualType={query.data?.[0]?.typeId}
                  {...ending}
                />
              )}
            </Loaded>
          )}
        </Loaded>
      )}
      retirement={{
        allowed: () => true,
        consequence: t('The desk can no longer be booked. Its past bookings stay.'),
        retire: ({ id }) => api('DELETE /rooms/{id}', { id }),
      }}
    />
  );
}
