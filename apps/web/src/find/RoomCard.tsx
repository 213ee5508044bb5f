import { Badge, Card, Group, Stack, Text, Title } from '@mantine/core';
import type { LayoutName, RoomView } from '@roomlog/contracts';
import { IconUsers } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { describeBuffers, layoutsOf } from '../booking/seating.js';
import { SectionsNote } from '../booking/SectionsNote.js';
import { OpenFaults } from '../faults/OpenFaults.js';
import { Amenities } from '../rooms/Amenities.js';
import { Invitable } from '../rooms/Invitable.js';
import { seatsOf } from '../rooms/seats.js';
import { useNeedsApproval } from '../rules/approval.js';
import { WatchButton } from '../subscriptions/WatchButton.js';
import classes from './RoomCard.module.css';
import { RoomGallery } from './RoomGallery.js';

export function RoomCards({ children }: { children: ReactNode }): ReactNode {
  return <ul className={classes.cards}>{children}</ul>;
}

export function RoomCard({
  room,
  layout,
  hotelName,
  watchable,
  children,
}: {
  room: RoomView;
  /** The one that is wanted, whose seats and buffers then count. */
  layout?: LayoutName;
  hotelName?: string;
  watchable?: boolean;
  children: ReactNode;
}): ReactNode {
  const { data: types } = useQuery(readAll('GET /room-types', { query: {} }));
  const type = types?.find(({ id }) => id === room.typeId);
  const needsApproval = useNeedsApproval(room);
  const buffers = describeBuffers(room, layout);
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
              <IconUsers size={14} aria-hidden /> {seatsOf((layout && room.layouts?.[layout]) ?? room)}
            </Text>
          </Group>
          <Text component="div" size="sm" c="dimmed">
            {[type?.name, hotelName].filter(Boolean).join(' · ')}
            {room.sections && <SectionsNote hall={room} />}
          </Text>
        </div>
        {(buffers || room.layouts) && (
          <Text component="div" size="xs" c="dimmed">
            <div>
              {layoutsOf(room)
                .map(({ label }) => label.replaceAll(' ', '\u00a0'))
                .join(' · ')}
            </div>
            {buffers}
          </Text>
        )}
        {needsApproval && (
          <Badge variant="light" color="orange">
            {t('Needs approval')}
          </Badge>
        )}
        <OpenFaults hotelId={room.hotelId} roomId={room.id} sections={room.sections} />
        <Amenities amenities={room.amenities} limit={6} />
        <Invitable room={room} brief />
        <Group gap={6} mt="auto" pt={4} wrap="nowrap">
          <Group gap={6} grow flex={1} wrap="nowrap">
            {children}
          </Group>
          {watchable && <WatchButton compact topic={{ kind: 'room', id: room.id }} label={room.name} />}
        </Group>
      </Stack>
    </Card>
  );
}
