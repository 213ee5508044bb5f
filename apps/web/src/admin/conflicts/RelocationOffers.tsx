import { Button, Text } from '@mantine/core';
import type { BookingView, Conflict } from '@roomlog/contracts';
import { t } from 'i18next';
import { useId, useState, type ReactNode } from 'react';
import { RelocationDialog } from '../../relocation/RelocationDialog.js';
import { useRoomNames } from '../../rooms/room-names.js';
import { formatPeriod } from '../../time/wall-clock.js';
import { closedRoomsAmong, type ClosedRoom } from './closed-rooms.js';
import classes from './ConflictList.module.css';

interface Props {
  conflicts: readonly Conflict[];
  onMoved?: (moved: BookingView[]) => void;
}

/** Offers other rooms for the meetings in each closed one. */
export function RelocationOffers({ conflicts, onMoved }: Props): ReactNode {
  const [chosen, setChosen] = useState<ClosedRoom>();
  const closedRooms = closedRoomsAmong(conflicts);
  return (
    <>
      {closedRooms.length > 0 && (
        <ul className={classes.list} aria-label={t('Closed rooms with meetings')} data-offers>
          {closedRooms.map((closed) => (
            <Offer key={closed.roomId + closed.start} closed={closed} onTake={() => setChosen(closed)} />
          ))}
        </ul>
      )}
      {chosen && (
        <RelocationDialog
          {...chosen}
          onClose={() => setChosen(undefined)}
          onDone={({ moved }) => {
            setChosen(undefined);
            onMoved?.(moved);
          }}
        />
      )}
    </>
  );
}

function Offer({ closed, onTake }: { closed: ClosedRoom; onTake: () => void }): ReactNode {
  const id = useId();
  const room = useRoomNames(closed.hotelId)(closed.roomId);
  return (
    <li>
      <div id={id}>
        <Text size="sm" fw={600}>
          {t('{{room}} is closed for {{count}} meetings', {
            room,
            count: closed.count,
            defaultValue_one: '{{room}} is closed for one meeting',
          })}
        </Text>
        <Text size="xs" c="dimmed">
          {formatPeriod(closed)}
        </Text>
      </div>
      <Button variant="default" aria-describedby={id} onClick={onTake}>
        {t('Relocate these meetings', { count: closed.count, defaultValue_one: 'Relocate this meeting' })}
      </Button>
    </li>
  );
}
