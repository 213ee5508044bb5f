import { Button, Stack } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { IconPlus } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client.js';
import { Loaded, Loading } from '../shell/states.js';
import classes from './Agenda.module.css';
import { AgendaClosures } from './AgendaClosures.js';
import { AgendaDays } from './AgendaDays.js';
import { useBoard, whereOf, withOverlapping } from './board.js';
import { CLAIMS } from './claims.js';
import { overlap } from './period.js';
import { AgendaQueued } from './Queued.js';

const PAGE = 50;

/** The timeline of a phone: the bookings in order, day by day. */
export function Agenda(): ReactNode {
  const { rights, past } = useBoard();
  return (
    <Stack pb={56}>
      <AgendaClosures />
      <AgendaQueued />
      {past ? <AsItStood bookings={past.bookings} /> : <AsItStands />}
      {rights.mayBook && (
        <Button component={Link} to="/find" className={classes.add} size="md" radius="xl" leftSection={<IconPlus />}>
          {t('New booking')}
        </Button>
      )}
    </Stack>
  );
}

function AsItStands(): ReactNode {
  const { range, rooms, overlapping } = useBoard();
  const where = whereOf(withOverlapping(rooms, overlapping));
  const query = { ...where, status: CLAIMS, from: range.from, to: range.to, limit: PAGE };
  const list = useInfiniteQuery({
    queryKey: ['GET /bookings', query, 'agenda'],
    queryFn: ({ pageParam, signal }) => api('GET /bookings', { query: { ...query, cursor: pageParam } }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
  });
  return (
    <>
      <Loaded query={list}>{(bookings) => <AgendaDays bookings={bookings} hasMore={list.hasNextPage} />}</Loaded>
      {list.hasNextPage && (
        <Button variant="default" loading={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
          {t('Show more')}
        </Button>
      )}
    </>
  );
}

function AsItStood({ bookings }: { bookings: readonly BookingView[] | undefined }): ReactNode {
  const { range } = useBoard();
  const [most, setMost] = useState(PAGE);
  if (!bookings) return <Loading />;
  // Of some, only a buffer is in the range.
  const all = bookings.filter((booking) => overlap(booking, { start: range.from, end: range.to }));
  return (
    <>
      <AgendaDays bookings={all.slice(0, most)} hasMore={all.length > most} />
      {all.length > most && (
        <Button variant="default" onClick={() => setMost(most + PAGE)}>
          {t('Show more')}
        </Button>
      )}
    </>
  );
}
