import { Button, Group, Text, VisuallyHidden } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconAdjustmentsHorizontal, IconCalendarOff, IconSearchOff } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client.js';
import { readAll } from '../api/queries.js';
import { useLiveBookings } from '../connection/live.js';
import { ExportMenu } from '../exports/ExportMenu.js';
import { useHotel, useHotels } from '../hotels/hotels.js';
import { Page } from '../shell/Page.js';
import { Empty, Failure, Loading } from '../shell/states.js';
import { WatchButton } from '../subscriptions/WatchButton.js';
import { useNow } from '../time/now.js';
import { ZoneNote } from '../time/ZoneNote.js';
import { BookingCards, BookingTable } from './BookingRows.js';
import { FilterFields } from './FilterFields.js';
import { countOf, NO_FILTERS, queryFor, withDefaults } from './filters.js';
import { OwnPending } from './OwnPending.js';
import { bookingsRoute, type Filters } from './routes.js';
import { SearchField } from './SearchField.js';
import { interestInSearch } from './watched-search.js';

const FIRST_ROWS = 30;
const MOST_ROWS = 960;

export function BookingsPage(): ReactNode {
  const inUrl = bookingsRoute.useSearch();
  const navigate = bookingsRoute.useNavigate();
  const change = (changes: Filters): void =>
    void navigate({
      search: (search: Filters) => ({ ...search, rows: undefined, ...changes }),
      replace: true,
      resetScroll: false,
    });
  const hotel = useHotel();
  const hotelId = inUrl.where ? undefined : hotel.id;
  useLiveBookings(undefined, hotelId === undefined);
  // Check-in opens, and meetings begin, while the list is on show.
  useNow(hotel.timeZone);

  const { data: rooms } = useQuery(readAll('GET /rooms', { query: { hotelId, desks: 'true' } }));
  // The room of a hotel that was chosen earlier no longer applies.
  const room = rooms?.some(({ id }) => id === inUrl.room) === false ? undefined : inUrl.room;
  const given = { ...inUrl, room };
  const filters = withDefaults(given);
  // One longer page, not several: a live reload then costs one request, and cannot cancel the wish for more.
  const limit = inUrl.rows ?? FIRST_ROWS;
  const query = useQuery({
    queryKey: ['GET /bookings', filters, hotelId],
    queryFn: ({ signal }) => api('GET /bookings', { query: { ...queryFor(filters, hotelId), limit } }, signal),
    placeholderData: keepPreviousData,
  });
  const bookings = query.data?.items;

  const narrow = useMediaQuery('(width < 48em)', false, { getInitialValueInEffect: false });
  const [unfolded, setUnfolded] = useState(false);
  const Rows = narrow ? BookingCards : BookingTable;
  const count = countOf(given);
  const interest = interestInSearch(given, hotelId);

  return (
    <Page
      title={t('Bookings')}
      note={<ZoneNote timeZone={hotelId && hotel.timeZone} />}
      actions={
        <>
          {interest && <WatchButton {...interest} label={t('this search')} />}
          <ExportMenu
            path="/exports/bookings"
            query={queryFor(filters, hotelId)}
            about={t('All bookings that match')}
          />
        </>
      }
    >
      <Group role="search" gap="xs" wrap="nowrap">
        <SearchField
          value={filters.q ?? ''}
          busy={query.isPlaceholderData}
          onSearch={(q) => change({ q: q || undefined })}
        />
        {narrow && (
          <Button
            variant={count > 0 ? 'filled' : 'default'}
            size="md"
            px="sm"
            aria-label={t('Filters')}
            aria-expanded={unfolded}
            onClick={() => setUnfolded(!unfolded)}
          >
            <IconAdjustmentsHorizontal size={20} />
          </Button>
        )}
      </Group>
      {(!narrow || unfolded) && <FilterFields filters={filters} rooms={rooms ?? []} onChange={change} />}
      {!filters.q && count === 0 && <OwnPending hotelId={hotelId} onChange={change} />}
      <VisuallyHidden role="status">
        {bookings &&
          t('{{count}} bookings shown', { count: bookings.length, defaultValue_one: '{{count}} booking shown' })}
      </VisuallyHidden>
      <Failure error={query.error} retry={query.refetch} />
      {query.isPending && <Loading />}
      {bookings?.length === 0 && <NoBookings filters={given} onChange={change} />}
      {bookings && bookings.length > 0 && <Rows bookings={bookings} rooms={rooms} showHotels={!hotelId} />}
      {query.data?.next && limit < MOST_ROWS && (
        <Button variant="default" mx="auto" onClick={() => change({ rows: Math.min(2 * limit, MOST_ROWS) })}>
          {t('Show more')}
        </Button>
      )}
      {query.data?.next && limit >= MOST_ROWS && (
        <Text c="dimmed" size="sm" ta="center">
          {t('There are more. Search, or choose dates, to see them.')}
        </Text>
      )}
    </Page>
  );
}

function NoBookings({ filters, onChange }: { filters: Filters; onChange: (changes: Filters) => void }): ReactNode {
  const { hotels } = useHotels();
  const offer = (label: string, changes: Filters): ReactNode => (
    <Button variant="default" onClick={() => onChange(changes)}>
      {label}
    </Button>
  );
  if (!filters.q && countOf(filters) === 0)
    return (
      <Empty icon={IconCalendarOff} title={t('No upcoming bookings')}>
        {offer(t('Show past bookings'), { when: 'past' })}
      </Empty>
    );
  return (
    <Empty icon={IconSearchOff} title={t('No bookings match')}>
      <Group gap="xs" justify="center">
        {hotels.length > 1 && !filters.where && offer(t('Search all hotels'), { where: 'chain', room: undefined })}
        {countOf(filters) > 0 && offer(t('Clear the filters'), NO_FILTERS)}
      </Group>
    </Empty>
  );
}
