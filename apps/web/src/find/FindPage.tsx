import { Button, Group, SegmentedControl, Text } from '@mantine/core';
import type { RoomView } from '@roomlog/contracts';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client.js';
import { BookingDialog } from '../booking/BookingDialog.js';
import type { Draft } from '../booking/details.js';
import { useLiveBookings } from '../connection/live.js';
import { ExportMenu } from '../exports/ExportMenu.js';
import { useHotel, useHotels } from '../hotels/hotels.js';
import { USUAL_AMENITIES } from '../rooms/usual-amenities.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Loaded } from '../shell/states.js';
import { WatchButton } from '../subscriptions/WatchButton.js';
import { useNow } from '../time/now.js';
import type { WallPeriod } from '../time/PeriodFields.js';
import { addMinutes, formatPeriod, type WallTime } from '../time/wall-clock.js';
import { ZoneNote } from '../time/ZoneNote.js';
import { FreeRooms } from './FreeRooms.js';
import { NoneFree } from './NoneFree.js';
import { findRoute, type Wish } from './routes.js';
import { interestAround, vacancyFor } from './vacancy.js';
import { WishFields } from './WishFields.js';

function comingHour(now: WallTime): WallPeriod {
  const start = addMinutes(now, 30 - (Number(now.slice(-2)) % 30));
  return { start, end: addMinutes(start, 60) };
}

export function FindPage(): ReactNode {
  const hotel = useHotel();
  const { hotels } = useHotels();
  const { may, maySomewhere } = useUser();
  const search = findRoute.useSearch();
  const navigate = findRoute.useNavigate();
  const change = (changes: Wish): void =>
    void navigate({ search: (old) => ({ ...old, ...changes }), replace: true, resetScroll: false });
  const usual = comingHour(useNow(hotel.timeZone));
  const period = search.start && search.end ? { start: search.start, end: search.end } : usual;
  const chain = search.where === 'chain' && hotels.length > 1;
  const [chosen, setChosen] = useState<Pick<Draft, 'roomId' | 'anyOf'>>();
  useLiveBookings(undefined, chain);

  const mayOverride = chain ? maySomewhere('manage') : may('manage', hotel.id);
  const query = {
    ...period,
    hotelId: chain ? undefined : hotel.id,
    typeId: search.type,
    capacity: search.seats,
    layout: search.layout,
    amenities: search.amenities,
    ignorePolicy: mayOverride && search.rules ? ('true' as const) : undefined,
  };
  const free = useInfiniteQuery({
    queryKey: ['GET /availability', query],
    queryFn: ({ pageParam: cursor, signal }) =>
      api('GET /availability', { query: { ...query, limit: 24, cursor } }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next ?? undefined,
    select: ({ pages }): RoomView[] => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
    enabled: period.start < period.end,
  });
  const amenities = [...new Set([...USUAL_AMENITIES, ...(free.data ?? []).flatMap((room) => room.amenities)])];
  const anyOf = {
    hotelId: hotel.id,
    typeId: search.type,
    capacity: search.seats,
    amenities: search.amenities?.split(','),
  };
  const vacancy = { ...vacancyFor({ ...search, ...period }), hotelId: query.hotelId };
  const places = [
    { value: 'hotel', label: t('This hotel') },
    { value: 'chain', label: t('Whole chain') },
  ];

  return (
    <Page
      title={t('Find a room')}
      note={<ZoneNote timeZone={chain ? undefined : hotel.timeZone} />}
      actions={
        hotels.length > 1 && (
          <SegmentedControl
            aria-label={t('Where')}
            data={places}
            value={chain ? 'chain' : 'hotel'}
            onChange={(place) => change({ where: place === 'chain' ? place : undefined })}
          />
        )
      }
    >
      <WishFields wish={{ ...search, ...period }} amenities={amenities} mayOverride={mayOverride} onChange={change} />
      {period.start < period.end && (
        <Loaded query={free}>
          {(rooms) =>
            rooms.length === 0 ? (
              <NoneFree vacancy={vacancy} mayWiden={!chain && hotels.length > 1} />
            ) : (
              <>
                <Group gap="xs">
                  <Text size="sm" c="dimmed" role="status" mr="auto">
                    {free.isPlaceholderData ? t('Searching…') : t('Free {{period}}', { period: formatPeriod(period) })}
                  </Text>
                  <WatchButton {...interestAround(vacancy)} label={t('this search')} />
                  <ExportMenu path="/exports/free-rooms" query={query} about={t('All free rooms that match')} />
                  {!chain && rooms.length > 1 && may('book', hotel.id) && (
                    <Button variant="default" onClick={() => setChosen({ roomId: '', anyOf })}>
                      {t('Book any of these')}
                    </Button>
                  )}
                </Group>
                <FreeRooms
                  rooms={rooms}
                  layout={search.layout}
                  chain={chain}
                  onBook={(roomId) => setChosen({ roomId })}
                />
                {free.hasNextPage && (
                  <Button
                    variant="default"
                    mx="auto"
                    loading={free.isFetchingNextPage}
                    onClick={() => void free.fetchNextPage()}
                  >
                    {t('Show more rooms')}
                  </Button>
                )}
              </>
            )
          }
        </Loaded>
      )}
      {chosen && (
        <BookingDialog
          draft={{ ...chosen, ...period, layout: search.layout, attendees: search.seats }}
          onClose={() => setChosen(undefined)}
        />
      )}
    </Page>
  );
}
