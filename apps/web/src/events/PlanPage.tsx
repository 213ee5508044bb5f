import { Button, Text } from '@mantine/core';
import { useListState } from '@mantine/hooks';
import type { Hotel } from '@roomlog/contracts';
import { IconLock, IconPlus } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useLiveBookings } from '../connection/live.js';
import { useHotel, useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { Card } from '../shell/Card.js';
import { LeavingGuard } from '../shell/LeavingGuard.js';
import { Page } from '../shell/Page.js';
import { Empty } from '../shell/states.js';
import { EventForm } from './EventForm.js';
import { OtherWay } from './OtherWay.js';
import { PartFields } from './PartFields.js';
import { asSent, newPart, onNextDay, tomorrowAt } from './parts.js';
import { useEventBooking } from './use-booking.js';
import { useObstacles } from './use-obstacles.js';
import { useVenues } from './venues.js';

export function PlanPage(): ReactNode {
  const { may } = useUser();
  const chosen = useHotel();
  const hotels = useHotels().hotels.filter(({ id }) => may('book', id));
  const home = hotels.find(({ id }) => id === chosen.id) ?? hotels[0];
  return (
    <Page
      title={t('Plan an event')}
      note={t('Several rooms and days, booked as one: all of them or none.')}
      actions={<OtherWay to="/events/allocation" />}
    >
      {home ? (
        <Plan hotels={hotels} home={home} />
      ) : (
        <Empty icon={IconLock} title={t('Your role does not allow this.')} />
      )}
    </Page>
  );
}

function Plan({ hotels, home }: { hotels: readonly Hotel[]; home: Hotel }): ReactNode {
  const usual = newPart(home.id, { start: tomorrowAt(home, '09:00'), end: tomorrowAt(home, '17:00') });
  const [parts, { append, insert, remove, setItem }] = useListState([usual]);
  const last = parts.at(-1) ?? usual;
  const sent = parts.map(asSent);
  const venues = useVenues(parts);
  const booking = useEventBooking(sent);
  // Once it may have been booked, the event would be in its own way.
  const { refusal, inTheWayOf, allFree } = useObstacles(parts, booking.holdUntil, booking.busy || booking.inDoubt);
  const chosen = useHotel();
  const elsewhere = parts.some(({ hotelId }) => hotelId !== chosen.id);
  useLiveBookings(undefined, elsewhere);

  const status = (
    <Text role="status" size="sm" c="dimmed">
      {allFree && t('All {{count}} parts are free.', { count: parts.length, defaultValue_one: 'The room is free.' })}
    </Text>
  );
  return (
    <>
      <EventForm booking={booking} parts={sent} venues={venues} foreseen={refusal} status={status}>
        <Card title={t('Rooms and times')}>
          {parts.map((part, index) => (
            <PartFields
              key={part.key}
              number={index + 1}
              part={part}
              hotels={hotels}
              rooms={venues.rooms.filter(({ hotelId }) => hotelId === part.hotelId)}
              obstacle={inTheWayOf(part)}
              onChange={(changes) => setItem(index, { ...part, ...changes })}
              onRepeat={() => insert(index + 1, onNextDay(part))}
              onRemove={parts.length > 1 ? () => remove(index) : undefined}
            />
          ))}
          <Button
            variant="default"
            mr="auto"
            leftSection={<IconPlus size={16} />}
            onClick={() => append(newPart(last.hotelId, last))}
          >
            {t('Add a part')}
          </Button>
        </Card>
      </EventForm>
      {(booking.form.isDirty() || parts.some(({ roomId }) => roomId)) && (
        <LeavingGuard acrossHotels>{t('This event has not been booked, and will be lost.')}</LeavingGuard>
      )}
    </>
  );
}
