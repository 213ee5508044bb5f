import { Anchor, Group, Paper, SimpleGrid, Text } from '@mantine/core';
import type { SubscriptionTerms } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotel } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { nextWeek, useToday } from './builder/presets.js';
import { describeSubscription, useNames } from './describe.js';
import classes from './subscriptions.module.css';

const DAY = 24 * 60;

interface Starter {
  id: string;
  terms: SubscriptionTerms;
}

export function useStarters(): Starter[] {
  const topic = { kind: 'hotel', id: useHotel().id } as const;
  const time = { overlaps: nextWeek(useToday()) };
  const starters: Record<string, SubscriptionTerms> = {
    large: {
      name: t('Large rooms that come free'),
      topic,
      filter: { type: 'booking.cancelled', capacity: { gte: 50 }, time },
    },
    'second-thoughts': {
      name: t('Booked, then cancelled'),
      topic,
      pattern: {
        kind: 'then',
        first: { type: 'booking.confirmed' },
        second: { type: 'booking.cancelled' },
        per: 'booking',
        withinMinutes: 60,
      },
    },
    'no-shows': {
      name: t('Repeated no-shows'),
      topic,
      pattern: { kind: 'times', of: { type: 'booking.no-show' }, count: 3, per: 'room', withinMinutes: 30 * DAY },
    },
    unanswered: {
      name: t('Requests left waiting'),
      topic,
      pattern: {
        kind: 'without',
        first: { type: 'booking.requested' },
        second: { step: { in: ['RequestApproved', 'RequestDeclined', 'BookingCancelled'] } },
        per: 'booking',
        withinMinutes: DAY,
      },
    },
    ...(useUser().maySomewhere('book') && { mine: { name: t('My own bookings'), topic: { kind: 'mine' } } }),
  };
  return Object.entries(starters).map(([id, terms]) => ({ id, terms }));
}

const linkTo =
  (starter: string) =>
  (props: object): ReactNode => <Link to="/subscriptions/new" search={{ starter }} {...props} />;

export function StarterCards(): ReactNode {
  const names = useNames();
  return (
    <SimpleGrid cols={{ base: 1, xs: 2, lg: 3 }} spacing="sm">
      {useStarters().map(({ id, terms }) => (
        <Paper key={id} withBorder p="md" className={classes.starter} renderRoot={linkTo(id)}>
          <Text fw={600}>{terms.name}</Text>
          <Text size="sm" c="dimmed">
            {describeSubscription(terms, names)}
          </Text>
        </Paper>
      ))}
    </SimpleGrid>
  );
}

export function StarterLinks(): ReactNode {
  return (
    <Group gap="2px 16px">
      <Text size="sm" c="dimmed">
        {t('Start from:')}
      </Text>
      {useStarters().map(({ id, terms }) => (
        <Anchor key={id} size="sm" py={2} renderRoot={linkTo(id)}>
          {terms.name}
        </Anchor>
      ))}
    </Group>
  );
}
