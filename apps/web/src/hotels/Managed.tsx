import type { Hotel } from '@roomlog/contracts';
import { IconBuildingOff, IconLock } from '@tabler/icons-react';
import { t } from 'i18next';
import { Fragment, type ReactNode } from 'react';
import { useUser } from '../session/session.js';
import { Empty } from '../shell/states.js';
import { useHotels } from './hotels.js';

/** What only the chosen hotel's managers see. It starts afresh for another hotel. */
export function Managed({ children }: { children: (hotel: Hotel) => ReactNode }): ReactNode {
  const { hotel, hotels } = useHotels();
  const { may } = useUser();
  if (!hotel) return <Empty icon={IconBuildingOff} title={t('No hotels yet')} />;
  if (may('manage', hotel.id)) return <Fragment key={hotel.id}>{children(hotel)}</Fragment>;
  return (
    <Empty icon={IconLock} title={t('You do not manage {{name}}', { name: hotel.name })}>
      {hotels.some(({ id }) => may('manage', id)) && t('Choose another hotel above.')}
    </Empty>
  );
}
