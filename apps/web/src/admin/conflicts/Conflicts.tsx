import { Button, Paper, Stack, Text } from '@mantine/core';
import type { Hotel } from '@roomlog/contracts';
import { IconCalendarCheck } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { read } from '../../api/queries.js';
import { Managed } from '../../hotels/Managed.js';
import { Empty, Loaded } from '../../shell/states.js';
import { ConflictList } from './ConflictList.js';
import { RelocationOffers } from './RelocationOffers.js';

const PAGE = 50;
const LARGEST_PAGE = 1000;

export function Conflicts(): ReactNode {
  return <Managed>{(hotel) => <ConflictsAt hotel={hotel} />}</Managed>;
}

function ConflictsAt({ hotel }: { hotel: Hotel }): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const query = useQuery({
    ...read('GET /conflicts', { query: { hotelId: hotel.id, limit } }),
    placeholderData: keepPreviousData,
  });
  return (
    <Stack>
      <Text c="dimmed" size="sm">
        {t(
          "Bookings to come that today's closures, opening hours, seats, buffers or stock of equipment would refuse. Each stands until you move or cancel it.",
        )}
      </Text>
      <RelocationOffers conflicts={query.data?.items ?? []} />
      <Loaded query={query}>
        {({ items }) =>
          items.length > 0 ? (
            <ConflictList conflicts={items} />
          ) : (
            <Paper withBorder>
              <Empty icon={IconCalendarCheck} title={t('No booking conflicts with the rules')} />
            </Paper>
          )
        }
      </Loaded>
      {query.data?.next &&
        (limit < LARGEST_PAGE ? (
          <Button variant="default" mx="auto" loading={query.isPlaceholderData} onClick={() => setLimit(limit + PAGE)}>
            {t('Show more')}
          </Button>
        ) : (
          <Text c="dimmed" size="sm" ta="center">
            {t('Later ones appear as you settle these.')}
          </Text>
        ))}
    </Stack>
  );
}
