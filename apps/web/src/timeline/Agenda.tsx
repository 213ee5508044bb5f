import { Button, Paper, Stack, Title } from '@mantine/core';
import { IconCalendarOff, IconPlus } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { useUser } from '../session/session.js';
import { Empty, Loaded } from '../shell/states.js';
import { dayOf, formatWallTime } from '../time/wall-clock.js';
import classes from './Agenda.module.css';
import { AgendaClosures } from './AgendaClosures.js';
import { AgendaEntry } from './AgendaEntry.js';
import { useBoard, whereOf } from './board.js';
import { CLAIMS, isDraftOf, onlyAsks } from './claims.js';
import { later } from './period.js';
import { daysOf } from './range.js';

const PAGE = 50;

/** The timeline of a phone: the bookings in order, day by day. */
export function Agenda(): ReactNode {
  const { range, rooms, overlapping, rights } = useBoard();
  const user = useUser();
  const shown = new Set(rooms);
  const byId = new Map([...rooms, ...rooms.flatMap(overlapping)].map((room) => [room.id, room]));
  const query = { ...whereOf([...byId.values()]), status: CLAIMS, from: range.from, to: range.to, limit: PAGE };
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
          if (!room || isDraftOf(user.id, booking)) return [];
          const blocks = onlyAsks(booking) ? [] : overlapping(room).filter((other) => shown.has(other));
          const day = dayOf(later(booking.start, range.from));
          return shown.has(room) || blocks.length > 0 ? [{ booking, room, blocks, day }] : [];
        }),
  });

  return (
    <Stack pb={56}>
      <AgendaClosures />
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
                    {entries.map((entry) => entry.day === day && <AgendaEntry key={entry.booking.id} {...entry} />)}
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
