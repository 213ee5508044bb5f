import { Button, Paper, VisuallyHidden } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconAdjustmentsHorizontal, IconLock, IconSearchOff } from '@tabler/icons-react';
import type { AuditFilters, Hotel } from '@roomlog/contracts';
import { keepPreviousData, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client.js';
import { readAll } from '../api/queries.js';
import { ExportMenu } from '../exports/ExportMenu.js';
import { useHotel, useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Empty, Failure, Loading } from '../shell/states.js';
import { addDays } from '../time/wall-clock.js';
import { ZoneNote } from '../time/ZoneNote.js';
import classes from './audit.module.css';
import { AuditFields } from './AuditFields.js';
import { EntryItem } from './EntryItem.js';
import { auditRoute, type Filters } from './routes.js';

const PAGE = 50;

export function AuditPage(): ReactNode {
  const { maySomewhere } = useUser();
  if (maySomewhere('audit')) return <Audit />;
  return (
    <Page title={t('Audit')}>
      <Empty icon={IconLock} title={t('The audit is for auditors, managers and admins')} />
    </Page>
  );
}

function queryFor(
  { only, kind, outcome, booking, room, user, site, from, until }: Filters,
  hotel: Hotel,
): AuditFilters {
  const about = { hotelId: only && hotel.id, bookingId: booking, roomId: room, userId: user };
  return { ...about, kind, outcome, site, from, to: until && addDays(until, 1), timeZone: hotel.timeZone };
}

function Audit(): ReactNode {
  const { hotel: _hotel, ...filters } = auditRoute.useSearch();
  const navigate = auditRoute.useNavigate();
  const change = (changes: Filters): void =>
    void navigate({ search: (search: Filters) => ({ ...search, ...changes }), replace: true, resetScroll: false });
  const [hotel, { hotels }, { may }] = [useHotel(), useHotels(), useUser()];
  const { data: rooms = [] } = useQuery(readAll('GET /rooms', { query: { desks: 'true' } }));
  const wanted = queryFor(filters, hotel);
  const query = useInfiniteQuery({
    queryKey: ['GET /audit', wanted],
    queryFn: ({ signal, pageParam: cursor }) =>
      api('GET /audit', { query: { ...wanted, cursor, limit: PAGE } }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
    // Entries must not move while they are being read.
    refetchInterval: false,
  });
  const entries = query.data?.pages.flatMap(({ items }) => items);

  const narrow = useMediaQuery('(width < 48em)', false, { getInitialValueInEffect: false });
  const [unfolded, setUnfolded] = useState(false);
  const isFiltered = Object.values(filters).some(Boolean);
  const audited = hotels.filter(({ id }) => may('audit', id));
  const isOneHotel = filters.only ?? (audited.length === 1 && audited[0]?.id === hotel.id);

  return (
    <Page
      title={t('Audit')}
      note={<ZoneNote timeZone={isOneHotel ? hotel.timeZone : undefined} />}
      actions={<ExportMenu path="/audit/export" query={wanted} about={t('All entries that match')} />}
    >
      {narrow && (
        <Button
          variant={isFiltered ? 'filled' : 'default'}
          leftSection={<IconAdjustmentsHorizontal size={18} />}
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          {t('Filters')}
        </Button>
      )}
      {(!narrow || unfolded) && <AuditFields filters={filters} hotels={audited} rooms={rooms} onChange={change} />}
      <VisuallyHidden role="status">
        {entries && t('{{count}} entries shown', { count: entries.length, defaultValue_one: '{{count}} entry shown' })}
      </VisuallyHidden>
      <Failure error={query.error} retry={query.refetch} />
      {query.isPending && <Loading />}
      {entries?.length === 0 && (
        <Empty icon={IconSearchOff} title={t('No entries match')}>
          {isFiltered && (
            <Button variant="default" onClick={() => void navigate({ search: {} })}>
              {t('Clear the filters')}
            </Button>
          )}
        </Empty>
      )}
      {entries && entries.length > 0 && (
        <Paper component="ol" withBorder className={classes.entries} aria-label={t('Entries')}>
          {entries.map((entry) => (
            <EntryItem key={entry.id} entry={entry} premises={{ hotels, rooms }} />
          ))}
        </Paper>
      )}
      {query.hasNextPage && (
        <Button
          variant="default"
          mx="auto"
          loading={query.isFetchingNextPage}
          onClick={() => void query.fetchNextPage()}
        >
          {t('Show older entries')}
        </Button>
      )}
    </Page>
  );
}
