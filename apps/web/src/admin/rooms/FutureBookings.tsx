import { Alert, Anchor, List } from '@mantine/core';
import type { ProblemView } from '@roomlog/contracts';
import { IconCalendarExclamation } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatPeriod } from '../../time/wall-clock.js';

const LISTED = 50;

/** Why a room cannot be retired yet. */
export function FutureBookings({ problem: { count: total = 0, bookings = [] } }: { problem: ProblemView }): ReactNode {
  const listed = bookings.slice(0, LISTED);
  return (
    <Alert color="orange" icon={<IconCalendarExclamation />}>
      {t('This room has {{count}} bookings that are not over. Cancel them first.', {
        count: total,
        defaultValue_one: 'This room has a booking that is not over. Cancel it first.',
      })}
      <List listStyleType="none" size="sm" spacing={6} mt="xs" p={2} mah={240} style={{ overflowY: 'auto' }}>
        {listed.map((slot) => (
          <List.Item key={slot.bookingId}>
            <Anchor
              inherit
              c="inherit"
              underline="always"
              renderRoot={(link) => <Link to="/bookings/$id" params={{ id: slot.bookingId }} {...link} />}
            >
              {formatPeriod(slot)} · {slot.bookingId}
            </Anchor>
          </List.Item>
        ))}
        {total > listed.length && (
          <List.Item>
            {t('and {{count}} more', { count: total - listed.length, defaultValue_one: 'and one more' })}
          </List.Item>
        )}
      </List>
    </Alert>
  );
}
