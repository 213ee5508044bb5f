import type { RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { locale } from '../language.js';
import { useRoomNames } from '../rooms/room-names.js';

/** For a hall: the rooms that booking it takes. */
export function SectionsNote({ hall: { hotelId, sections = [] } }: { hall: RoomView }): ReactNode {
  const names = sections.map(useRoomNames(hotelId)).filter(Boolean);
  return <div>{names.length > 0 && t('Takes {{rooms}}', { rooms: new Intl.ListFormat(locale).format(names) })}</div>;
}
