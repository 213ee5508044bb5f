import { Button } from '@mantine/core';
import type { LayoutName, RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { RoomCard, RoomCards } from './RoomCard.js';

interface Props {
  rooms: readonly RoomView[];
  layout: LayoutName | undefined;
  /** They are from the whole chain, so each names its hotel. */
  chain: boolean;
  onBook: (roomId: string) => void;
}

export function FreeRooms({ rooms, layout, chain, onBook }: Props): ReactNode {
  const { hotels } = useHotels();
  const { may } = useUser();
  return (
    <RoomCards>
      {rooms.map((room) => (
        <RoomCard
          key={room.id}
          room={room}
          layout={layout}
          watchable
          hotelName={chain ? hotels.find(({ id }) => id === room.hotelId)?.name : undefined}
        >
          {may('book', room.hotelId) && (
            <Button
              variant="light"
              aria-label={t('Book {{room}}', { room: room.name })}
              onClick={() => onBook(room.id)}
            >
              {t('Book')}
            </Button>
          )}
        </RoomCard>
      ))}
    </RoomCards>
  );
}
