import { NumberInput, Paper, Text, TextInput, Title } from '@mantine/core';
import type { PublicHotel, PublicRoom } from '@roomlog/contracts';
import { IconArmchair } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { Empty } from '../shell/states.js';
import { useNow } from '../time/now.js';
import { dayOf, formatWallTime, isDay, zoneName } from '../time/wall-clock.js';
import { askHotel } from './client.js';
import { DayStrip } from './DayStrip.js';
import { Frame, NoPage } from './Frame.js';
import { mostSeatsIn, useFreeTimes, type Stretch } from './free-times.js';
import classes from './guests.module.css';
import { RoomOffer } from './RoomOffer.js';
import { Trouble } from './Trouble.js';
import { WishDialog } from './WishDialog.js';

export function HotelPage({ id }: { id: string }): ReactNode {
  const query = useQuery({ queryKey: ['hotel', id], queryFn: () => askHotel('GET /public/hotels/{id}', { id }) });
  if (query.data) return <Rooms hotel={query.data} />;
  return (
    <NoPage query={query} title={t('There is no online booking here')}>
      {t('Check the address, or contact the hotel.')}
    </NoPage>
  );
}

function Rooms({ hotel }: { hotel: PublicHotel }): ReactNode {
  const today = dayOf(useNow(hotel.timeZone));
  // While a date is being typed, it is not yet one.
  const [typed, setTyped] = useState(new URLSearchParams(location.search).get('date') ?? today);
  const date = isDay(typed) && typed > today ? typed : today;
  const [people, setPeople] = useState<number | string>('');
  const [chosen, setChosen] = useState<{ room: PublicRoom; stretch: Stretch; date: string }>();
  const { data: free, error, refetch } = useFreeTimes(hotel.id, { date });
  const isTaken = ({ id }: PublicRoom): number => Number(free?.get(id)?.length === 0);
  const rooms = hotel.rooms
    .filter((room) => mostSeatsIn(room) >= Number(people))
    .toSorted((a, b) => isTaken(a) - isTaken(b) || a.capacity - b.capacity);

  return (
    <Frame hotel={hotel.name} lead={t('Choose a room and a time, and we will answer your request by mail.')}>
      <Paper withBorder radius="lg" shadow="sm" className={classes.search}>
        <TextInput
          type="date"
          size="md"
          label={t('Date')}
          min={today}
          max="2999-12-31"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={() => setTyped(date)}
        />
        <NumberInput
          size="md"
          label={t('People')}
          placeholder={t('Any')}
          allowDecimal={false}
          allowNegative={false}
          hideControls
          value={people}
          onChange={setPeople}
        />
        <DayStrip today={today} date={date} onPick={setTyped} />
      </Paper>
      <div>
        <Title order={2} aria-live="polite">
          {formatWallTime(date, { dateStyle: 'full' })}
        </Title>
        <Text size="sm" c="dimmed">
          {t("Times are the hotel's: {{zone}}.", { zone: zoneName(hotel.timeZone) })}
        </Text>
      </div>
      <Trouble error={error} retry={refetch} />
      {rooms.length === 0 && (
        <Empty icon={IconArmchair} title={people ? t('No room here seats so many') : t('No room can be booked online')}>
          {t('Please contact the hotel.')}
        </Empty>
      )}
      <div className={classes.rooms}>
        {rooms.map((room) => (
          <RoomOffer
            key={room.id}
            room={room}
            free={free && (free.get(room.id) ?? [])}
            onPick={(stretch) => setChosen({ room, stretch, date })}
          />
        ))}
      </div>
      {chosen && <WishDialog hotel={hotel} people={people} {...chosen} onClose={() => setChosen(undefined)} />}
    </Frame>
  );
}
