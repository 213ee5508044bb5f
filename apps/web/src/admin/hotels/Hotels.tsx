import { IconBuilding } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../../api/client.js';
import { readAll } from '../../api/queries.js';
import { useUser } from '../../session/session.js';
import { WatchButton } from '../../subscriptions/WatchButton.js';
import { zoneName } from '../../time/wall-clock.js';
import { Named } from '../register/EntryTable.js';
import { Register } from '../register/Register.js';
import { HotelForm, zoneLabel } from './HotelForm.js';

export function Hotels(): ReactNode {
  const { may } = useUser();
  return (
    <Register
      query={useQuery(readAll('GET /hotels', { query: {} }))}
      icon={IconBuilding}
      words={{
        about: t('Each hotel has its own rooms, and books them in its own time zone.'),
        search: t('Search hotels'),
        add: t('Add a hotel'),
        none: t('No hotels yet'),
      }}
      columns={[
        { heading: t('Hotel'), cell: ({ name, timeZone }) => <Named name={name} note={zoneLabel(timeZone)} /> },
        { heading: t('Time zone'), cell: ({ timeZone }) => zoneName(timeZone), from: 'sm' },
      ]}
      keywords={({ timeZone }) => [zoneLabel(timeZone)]}
      mayAdd={may('administer', undefined)}
      mayEdit={({ id }) => may('administer', id)}
      form={(hotel, ending) => <HotelForm hotel={hotel} {...ending} />}
      actions={({ id, name }) => <WatchButton compact topic={{ kind: 'hotel', id }} label={name} />}
      retirement={{
        allowed: () => may('administer', undefined),
        consequence: t('The hotel will leave every list. Its rooms must be retired first.'),
        retire: ({ id }) => api('DELETE /hotels/{id}', { id }),
      }}
    />
  );
}
