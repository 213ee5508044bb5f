import { Button, Group, Paper, Skeleton, Stack, Text, Title } from '@mantine/core';
import type { PublicRoom } from '@roomlog/contracts';
import { IconUsers } from '@tabler/icons-react';
import { t } from 'i18next';
import { useId, type ReactNode } from 'react';
import { RoomGallery } from '../find/RoomGallery.js';
import { formatNumber } from '../language.js';
import { Amenities } from '../rooms/Amenities.js';
import { layoutLabel } from '../rooms/layouts.js';
import { seatsOf } from '../rooms/seats.js';
import { clockOf, formatClock, formatHours } from '../time/wall-clock.js';
import type { Stretch } from './free-times.js';
import classes from './guests.module.css';

interface Props {
  room: PublicRoom;
  /** Nothing, while it is not known. */
  free: Stretch[] | undefined;
  onPick: (stretch: Stretch) => void;
}

function hoursOf(stretch: Stretch): string {
  const [opens, closes] = [clockOf(stretch.start) !== '00:00', clockOf(stretch.end) !== '00:00'];
  if (opens) return closes ? formatHours(stretch) : t('From {{time}}', { time: formatClock(stretch.start) });
  return closes ? t('Until {{time}}', { time: formatClock(stretch.end) }) : t('All day');
}

export function RoomOffer({ room, free, onPick }: Props): ReactNode {
  const id = useId();
  return (
    <Paper component="article" aria-labelledby={id} withBorder radius="lg" className={classes.room}>
      <div className={classes.photos} data-none={room.photos.length === 0 || undefined}>
        <RoomGallery room={room} isPublic />
      </div>
      <Stack gap="xs" p="md" flex={1}>
        <Group justify="space-between" align="baseline" gap="xs">
          <Title id={id} order={3} fz="xl">
            {room.name}
          </Title>
          <Text size="sm" c="dimmed" className={classes.seats}>
            <IconUsers size={16} aria-hidden /> {seatsOf(room)}
          </Text>
        </Group>
        {room.layouts.length > 0 && (
          <Text size="sm" c="dimmed">
            {room.layouts
              .map(({ name, capacity }) => `${layoutLabel(name)}\u00A0${formatNumber(capacity)}`)
              .join(' · ')}
          </Text>
        )}
        <Amenities amenities={room.amenities} />
        <div className={classes.times}>
          {!free && <Skeleton h={44} />}
          {free && (
            <Text size="sm" fw={600} c={free.length > 0 ? undefined : 'dimmed'}>
              {free.length > 0 ? t('Choose a free time') : t('Not available on this day')}
            </Text>
          )}
          {free?.map((stretch) => (
            <Button key={stretch.start} variant="light" h={44} px="sm" onClick={() => onPick(stretch)}>
              {hoursOf(stretch)}
            </Button>
          ))}
        </div>
      </Stack>
    </Paper>
  );
}
