import { Text, Timeline } from '@mantine/core';
import type { BookingStep, BookingView, Hotel } from '@roomlog/contracts';
import {
  IconArrowBackUp,
  IconArrowMoveRight,
  IconCheck,
  IconClockPlus,
  IconHourglass,
  IconListNumbers,
  IconPencil,
  IconPlayerStop,
  IconQuestionMark,
  IconUserCheck,
  IconUserX,
  IconX,
  type Icon,
} from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { useRoomNames } from '../rooms/room-names.js';
import { Loaded } from '../shell/states.js';
import { formatMoment } from '../time/wall-clock.js';
import { detailsOf, headingOf } from './step-story.js';

const BULLETS: Record<BookingStep, [Icon, colour?: string]> = {
  RoomBooked: [IconCheck],
  RoomHeld: [IconHourglass],
  ApprovalRequested: [IconQuestionMark],
  WaitlistJoined: [IconListNumbers],
  DraftOpened: [IconPencil],
  BookingChanged: [IconPencil],
  BookingCancelled: [IconX, 'red'],
  BookingRestored: [IconArrowBackUp],
  BookingExpired: [IconHourglass, 'gray.7'],
  HoldConfirmed: [IconCheck],
  SlotOffered: [IconHourglass],
  RequestApproved: [IconCheck],
  RequestDeclined: [IconX, 'red'],
  CheckedIn: [IconUserCheck],
  BookingExtended: [IconClockPlus],
  EndedEarly: [IconPlayerStop],
  NoShowReleased: [IconUserX, 'red'],
  DraftClosed: [IconX, 'gray.7'],
  Relocated: [IconArrowMoveRight, 'orange.8'],
};

interface Props {
  booking: BookingView;
  hotel: Hotel | undefined;
}

/** Who did what, when and from which site, oldest first. */
export function Steps({ booking: { id, hotelId }, hotel }: Props): ReactNode {
  const query = useQuery(readAll('GET /bookings/{id}/history', { id, query: {} }));
  const roomName = useRoomNames(hotelId);
  return (
    <Loaded query={query}>
      {(steps) => (
        <Timeline role="list" aria-label={t('History')} active={steps.length} bulletSize={24} lineWidth={2}>
          {steps.map((step, index) => {
            const [Bullet, colour] = BULLETS[step.step];
            const time = formatMoment(step.at);
            return (
              <Timeline.Item
                key={`${step.version} ${step.step}`}
                role="listitem"
                bullet={<Bullet size={14} />}
                color={colour}
              >
                <Text size="sm" fw={600}>
                  {headingOf(step, steps[index - 1])}
                </Text>
                {detailsOf(step, steps[index - 1], { hotel, roomName }).map((change) => (
                  <Text key={change} size="sm">
                    {change}
                  </Text>
                ))}
                <Text size="xs" c="dimmed" mt={2}>
                  {step.actor
                    ? t('{{time}} · from {{site}}', { time, site: step.site })
                    : t('{{time}} · automatically', { time })}
                </Text>
              </Timeline.Item>
            );
          })}
        </Timeline>
      )}
    </Loaded>
  );
}
