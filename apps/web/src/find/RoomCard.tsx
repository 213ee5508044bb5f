import { Card, Group, Stack, Text, Title } from '@mantine/core';
import type { RoomView } from '@roomlog/contracts';
import { IconUsers } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { Amenities } from '../rooms/Amenities.js';
import classes from './RoomCard.module.css';
import { RoomGallery } from './RoomGallery.js';
import { seatsOf } from '../rooms/seats.js';

export function RoomCards({ children }: { children: ReactNode }): ReactNode {
  return <ul className={classes.cards}>{children}</ul>;
}

export function RoomCard({
  room,
  hotelName,
  children,
}: {
  room: RoomView;
  hotelName?: string;
  children: ReactNode;
}): ReactNode {
  const { data: types } = useQuery(readAll('GET /room-types', { query: {} }));
  const type = types?.find(({ id }) => id === room.typeId);
  return (
    <Card component="li" withBorder padding={0} className={classes.card}>
      <div className={classes.picture}>
        <RoomGallery room={room} />
      </div>
      <Stack gap="xs" p="sm" flex={1} miw={0}>
        <div>
          <Group justify="space-between" wrap="nowrap" gap="xs" align="baseline">
            <Title order={2} size="h3" className={classes.name}>
              {room.name}
            </Title>
            <Text size="sm" className={classes.seats}>
              <IconUsers size={14} aria-hidden /> {seatsOf(room)}
            </Text>
          </Group>
          <Text size="sm" c="dimmed">
            {[type?.name, hotelName].filter(Boolean).join(' · ')}
          </Text>
        </div>
        <Amenities amenities={room.amenities} limit={6} />
        <Group gap={6} grow mt="auto" pt={4} wrap="nowrap">
          {children}
        </Group>
      </Stack>
    </Card>
  );
}
