import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import type { BookingView, Dossier } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { StatusBadge, titleOf, whenOf } from '../../history/labels.js';
import { useHotels } from '../../hotels/hotels.js';
import { formatNumber } from '../../language.js';
import { lineOf } from './Entries.js';

const AT_FIRST = 8;
const PAGE = 50;

export function Holdings({
  dossier: { bookings, entries, visits, subscriptions, mails },
}: {
  dossier: Dossier;
}): ReactNode {
  const [most, setMost] = useState(AT_FIRST);
  const counts: [string, number][] = [
    [t('Bookings'), bookings.length],
    [t('Saved texts'), entries.length],
    [t('Visits'), new Set(visits.map(({ id }) => id)).size],
    [t('Subscriptions'), subscriptions.length],
    [t('Mails'), mails.length],
  ];
  return (
    <>
      <Group component="dl" m={0} gap="8px 28px">
        {counts.map(([label, count]) => (
          <div key={label}>
            <Text component="dt" size="xs" c="dimmed">
              {label}
            </Text>
            <Text component="dd" size="xl" fw={650}>
              {formatNumber(count)}
            </Text>
          </div>
        ))}
      </Group>
      {bookings.length > 0 && (
        <Stack component="ul" aria-label={t('Their bookings, the latest first')} gap="sm" m={0} p={0}>
          {bookings
            .slice(-most)
            .toReversed()
            .map((booking) => (
              <Held key={booking.id} booking={booking} />
            ))}
        </Stack>
      )}
      {bookings.length > most && (
        <Button variant="default" onClick={() => setMost(most + PAGE)}>
          {t('Show more')}
        </Button>
      )}
    </>
  );
}

function Held({ booking }: { booking: BookingView }): ReactNode {
  const { id, hotelId, customer } = booking;
  const hotel = useHotels().hotels.find((each) => each.id === hotelId);
  return (
    <Group component="li" justify="space-between" wrap="nowrap" gap="xs">
      <div style={{ overflowWrap: 'anywhere' }}>
        {/* In a tab of its own, so that what is ticked here is not lost. */}
        <Anchor
          size="sm"
          fw={600}
          renderRoot={(props) => <Link to="/bookings/$id" params={{ id }} target="_blank" {...props} />}
        >
          <bdi>{titleOf(booking)}</bdi>
        </Anchor>
        <Text size="xs" c="dimmed">
          {lineOf(id, ...whenOf(booking), hotel?.name ?? hotelId, customer?.name)}
        </Text>
      </div>
      <div style={{ flex: 'none' }}>
        <StatusBadge booking={booking} />
      </div>
    </Group>
  );
}
