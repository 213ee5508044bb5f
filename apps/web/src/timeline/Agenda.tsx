import { Badge, Button, Paper, Stack, Title } from '@mantine/core';
import type { BookingView, RoomView } from '@roomlog/contracts';
import { IconCalendarOff, IconLock, IconPlus } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { CSSProperties, ReactNode } from 'react';
import { api } from '../api/client.js';
import { useHotel } from '../hotels/hotels.js';
import { Empty, Loaded } from '../shell/states.js';
import { dayOf, formatClock, formatWallTime } from '../time/wall-clock.js';
import classes from './Agenda.module.css';
import { useBoard } from './board.js';
import { endsOnItsDay, isBefore, later, timesOf } from './period.js';
import { daysOf } from './range.js';

/** The most that one request may name. */
const MOST_ROOMS = 100;
const PAGE = 50;

/** The timeline of a phone: the bookings in order, day by day. */
export function Agenda({ rooms }: { rooms: RoomView[] }): ReactNode {
  const { range, rights } = useBoard();
  const hotelId = useHotel().id;
  const byId = new Map(rooms.map((room) => [room.id, room]));
  const where = rooms.length > MOST_ROOMS ? { hotelId } : { roomIds: [...byId.keys()].join() };
  const query = { ...where, from: range.from, to: range.to, limit: PAGE };
  const list = useInfiniteQuery({
    queryKey: ['GET /bookings', query, 'agenda'],
    queryFn: ({ pageParam, signal }) => api('GET /bookings', { query: { ...query, cursor: pageParam } }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) =>
      pages
        .flatMap(({ items }) => items)
        .flatMap((booking) => {
          const room = byId.get(booking.roomId);
          return room ? [{ booking, room, day: dayOf(later(booking.start, range.from)) }] : [];
        }),
  });

  return (
    <Stack pb={56}>
      <Loaded query={list}>
        {(entries) =>
          entries.length === 0 && !list.hasNextPage ? (
            <Empty icon={IconCalendarOff} title={t('Nothing is booked')} />
          ) : (
            daysOf(range)
              .filter((day) => entries.some((entry) => entry.day === day))
              .map((day) => (
                <section key={day}>
                  <Title order={2} className={classes.day}>
                    {formatWallTime(day, { weekday: 'long', day: 'numeric', month: 'long' })}
                  </Title>
                  <Paper component="ul" withBorder className={classes.list}>
                    {entries.map((entry) => entry.day === day && <Entry key={entry.booking.id} {...entry} />)}
                  </Paper>
                </section>
              ))
          )
        }
      </Loaded>
      {list.hasNextPage && (
        <Button variant="default" loading={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
          {t('Show more')}
        </Button>
      )}
      {rights.mayBook && (
        <Button component={Link} to="/find" className={classes.add} size="md" radius="xl" leftSection={<IconPlus />}>
          {t('New booking')}
        </Button>
      )}
    </Stack>
  );
}

function Entry({ booking, room }: { booking: BookingView; room: RoomView }): ReactNode {
  const { now, typeOf } = useBoard();
  const { id, start, end, title, customer } = booking;
  return (
    <li>
      <Link
        to="/bookings/$id"
        params={{ id }}
        className={classes.entry}
        style={{ '--colour': typeOf(room).colour } as CSSProperties}
      >
        <span className={classes.times}>
          <b>{formatClock(start)}</b>
          {endsOnItsDay(booking) && <small>{formatClock(end)}</small>}
        </span>
        <span className={classes.words}>
          <b>
            {booking.private && <IconLock size={14} role="img" aria-label={t('Private')} />}
            {title ?? t('Taken')}
          </b>
          <small>{customer ? `${room.name} · ${customer.name}` : room.name}</small>
          {!endsOnItsDay(booking) && <small>{timesOf(booking)}</small>}
        </span>
        {!isBefore(now, start) && isBefore(now, end) && <Badge flex="none">{t('Now')}</Badge>}
      </Link>
    </li>
  );
}
