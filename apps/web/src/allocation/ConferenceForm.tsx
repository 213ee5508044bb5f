import { Alert, Button, MultiSelect, Stack } from '@mantine/core';
import type { Hotel, RoomView } from '@roomlog/contracts';
import { IconAlertTriangle } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotels } from '../hotels/hotels.js';
import { seatsOf } from '../rooms/seats.js';
import { Card } from '../shell/Card.js';
import { Failure } from '../shell/states.js';
import { explainFault } from './faults.js';
import { SessionList } from './SessionList.js';
import { amenitiesOf } from './sessions.js';
import { Slots } from './Slots.js';
import type { Drafting } from './use-conference.js';

interface Props {
  hotel: Hotel;
  rooms: readonly RoomView[];
  draft: Drafting;
  busy: boolean;
  error: unknown;
  onAllocate: () => void;
}

/** Not a form, as Enter ends a speaker's name here. The site says what is missing. */
export function ConferenceForm({ hotel, rooms, draft, busy, error, onAllocate }: Props): ReactNode {
  const { change } = draft;
  const { hotels } = useHotels();
  const fault = explainFault(error);
  return (
    <Stack>
      <Card title={hotel.name} note={hotels.length > 1 && t('For another hotel, choose it at the top of the page.')}>
        <MultiSelect
          label={t('Rooms to use')}
          placeholder={draft.roomIds.length > 0 ? undefined : t('Any room')}
          searchable
          data={rooms.map((room) => ({ value: room.id, label: `${room.name} · ${seatsOf(room)}` }))}
          value={draft.roomIds}
          onChange={(roomIds) => change({ roomIds })}
        />
      </Card>
      <SessionList
        hotel={hotel}
        amenities={amenitiesOf(rooms)}
        usualPeriod={draft.usualPeriod}
        value={draft.sessions}
        onChange={(sessions) => change({ sessions })}
      />
      {draft.needsSlots && <Slots value={draft.slots} onChange={(slots) => change({ slots })} />}
      {fault ? (
        <Alert color="red" icon={<IconAlertTriangle />}>
          {fault}
        </Alert>
      ) : (
        <Failure error={error} />
      )}
      <Button size="md" ml="auto" disabled={draft.sessions.length === 0} loading={busy} onClick={onAllocate}>
        {t('Allocate rooms')}
      </Button>
    </Stack>
  );
}
