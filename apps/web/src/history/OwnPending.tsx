import { Alert, Anchor } from '@mantine/core';
import { IconHourglass } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { STATUSES } from './filters.js';
import type { Filters } from './routes.js';

/** Leads to the user's own holds, offers, requests and waitlist entries, which a long list would bury. */
export function OwnPending({
  hotelId,
  onChange,
}: {
  hotelId: string | undefined;
  onChange: (changes: Filters) => void;
}): ReactNode {
  const { data } = useQuery(read('GET /bookings', { query: { hotelId, bookedBy: 'me', status: STATUSES.unsettled } }));
  if (!data?.items.length) return null;
  const offered = data.items.some((booking) => booking.offered);
  return (
    <Alert role="note" color="orange" variant={offered ? 'light' : 'default'} py="xs" icon={<IconHourglass />}>
      {offered ? t('A room that you waited for is offered to you.') : t('Some of your bookings are not settled yet.')}{' '}
      <Anchor component="button" inherit underline="always" onClick={() => onChange({ status: 'unsettled', by: 'me' })}>
        {t('Take a look')}
      </Anchor>
    </Alert>
  );
}
