import { Group, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import type { BookingView, RelocationPlan } from '@roomlog/contracts';
import { IconArrowRight, IconPinned } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { titleOf } from '../history/labels.js';
import { seatsOf } from '../rooms/seats.js';
import { importanceLabel } from '../rules/importance.js';
import { ruleName } from '../rules/rule-names.js';
import { nameOf } from '../session/people.js';
import { formatPeriod } from '../time/wall-clock.js';
import classes from './Plan.module.css';

/** Each meeting in the way: where it goes, or why it cannot. */
export function Plan({ plan: { moves, staying } }: { plan: RelocationPlan }): ReactNode {
  if (moves.length + staying.length === 0) return <Text size="sm">{t('Nothing is in the way at that time.')}</Text>;
  return (
    <>
      <Meetings
        heading={t('{{count}} meetings must stay', {
          count: staying.length,
          defaultValue_one: '{{count}} meeting must stay',
        })}
      >
        {staying.map(({ booking, code, detail }) => (
          <Meeting key={booking.id} booking={booking} stays outcome={ruleName(code)} detail={detail} />
        ))}
      </Meetings>
      <Meetings
        heading={t('{{count}} meetings move', { count: moves.length, defaultValue_one: '{{count}} meeting moves' })}
      >
        {moves.map(({ booking, toRoomName, seats }) => (
          <Meeting
            key={booking.id}
            booking={booking}
            outcome={t('To {{room}}', { room: toRoomName })}
            detail={seatsOf({ capacity: seats })}
          />
        ))}
      </Meetings>
    </>
  );
}

function Meetings({ heading, children }: { heading: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <Stack gap={6}>
      <Title order={3} fz="sm">
        {heading}
      </Title>
      <ul className={classes.meetings} aria-label={heading}>
        {children}
      </ul>
    </Stack>
  );
}

interface MeetingProps {
  booking: BookingView;
  stays?: boolean;
  outcome: string;
  detail: string;
}

function Meeting({ booking, stays, outcome, detail }: MeetingProps): ReactNode {
  const { id, title, attendees, importance, bookedFor, bookedBy } = booking;
  const organiser = bookedFor ?? bookedBy;
  const facts = [
    organiser && nameOf(organiser),
    attendees && t('{{count}} people', { count: attendees, defaultValue_one: '{{count}} person' }),
    importance && t('{{importance}} importance', { importance: importanceLabel(importance) }),
  ];
  return (
    <li className={classes.meeting}>
      <div>
        <Text size="sm" fw={600}>
          {booking.erased ? titleOf(booking) : title || id}
        </Text>
        <Text size="xs" c="dimmed">
          {formatPeriod(booking)}
          <br />
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </div>
      <Group gap="xs" wrap="nowrap">
        <ThemeIcon variant="light" radius="xl" color={stays ? 'orange' : undefined}>
          {stays ? <IconPinned size={16} /> : <IconArrowRight size={16} />}
        </ThemeIcon>
        <div>
          <Text size="sm" fw={600}>
            {outcome}
          </Text>
          <Text size="xs" c="dimmed">
            {detail}
          </Text>
        </div>
      </Group>
    </li>
  );
}
