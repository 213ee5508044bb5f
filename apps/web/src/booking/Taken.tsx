import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import type { BookingView, SlotView } from '@roomlog/contracts';
import { IconArrowsShuffle, IconCalendarX, IconHourglass } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { useRoomNames } from '../rooms/room-names.js';
import type { WallPeriod } from '../time/PeriodFields.js';
import { dayOf, formatPeriodOn, wallTimeOf } from '../time/wall-clock.js';

interface Props {
  clash: SlotView;
  asked: WallPeriod & { roomId: string };
  onWait?: () => void;
  onMakeWay?: () => void;
  /** The alternatives. */
  children: ReactNode;
}

/** Says what is in the way, and what can be had instead. */
export function Taken({ clash, asked, onWait, onMakeWay, children }: Props): ReactNode {
  const { data: winner } = useQuery(read('GET /bookings/{id}', { id: clash.bookingId }));
  const draft = winner?.status === 'draft';
  const period = formatPeriodOn(dayOf(asked.start), clash);
  const apart = wallTimeOf(clash.end) <= asked.start || asked.end <= wallTimeOf(clash.start);
  return (
    <Alert
      color="orange"
      icon={<IconCalendarX />}
      title={draft ? t('Another desk is booking this room right now') : t('An earlier request holds this room')}
      styles={{ body: { minWidth: 0 } }}
    >
      <Stack gap="xs">
        <Text size="sm">
          {draft
            ? t('A colleague has the form open for {{period}}. If they do not book, it is free within minutes.', {
                period,
              })
            : t('It is taken {{period}}.', { period })}{' '}
          {winner && winner.roomId !== asked.roomId && <SharedSpace winner={winner} roomId={asked.roomId} />}{' '}
          {apart && t('That leaves too little time to clear the room and set it up.')}
        </Text>
        {children}
        {(onWait || onMakeWay) && (
          <Group gap="xs">
            {onWait && (
              <Button variant="default" leftSection={<IconHourglass size={18} />} onClick={onWait}>
                {t('Join the waitlist')}
              </Button>
            )}
            {onMakeWay && !draft && (
              <Button variant="default" leftSection={<IconArrowsShuffle size={18} />} onClick={onMakeWay}>
                {t('Make way for this meeting')}
              </Button>
            )}
          </Group>
        )}
      </Stack>
    </Alert>
  );
}

/** Why a booking of another room is in this one's way. */
function SharedSpace({ winner, roomId }: { winner: BookingView; roomId: string }): ReactNode {
  const { data: asked } = useQuery(read('GET /rooms/{id}', { id: roomId }));
  const room = useRoomNames(winner.hotelId)(winner.roomId);
  if (!room || !asked) return null;
  if (winner.sections?.includes(roomId))
    return t('That booking is of {{room}}, the hall that this room is part of.', { room });
  if (asked.sections?.includes(winner.roomId))
    return t('That booking is of {{room}}, a section of this hall.', { room });
  // While the preview catches up with another choice of room, the two may have nothing to do with each other.
  const shared = winner.sections?.some((id) => asked.sections?.includes(id));
  return shared && t('That booking is of {{room}}, which shares a section with this hall.', { room });
}
