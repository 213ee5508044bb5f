import { Paper, Title } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { IconCalendarOff } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useUser } from '../session/session.js';
import { Empty } from '../shell/states.js';
import { dayOf, formatWallTime } from '../time/wall-clock.js';
import classes from './Agenda.module.css';
import { AgendaEntry } from './AgendaEntry.js';
import { useBoard, withOverlapping } from './board.js';
import { isDraftOf, onlyAsks } from './claims.js';
import { later } from './period.js';
import { daysOf } from './range.js';

/** Bookings in start order, under their days. */
export function AgendaDays({ bookings, hasMore }: { bookings: readonly BookingView[]; hasMore: boolean }): ReactNode {
  const { range, rooms, overlapping, past } = useBoard();
  const user = useUser();
  const shown = new Set(rooms);
  const byId = new Map(withOverlapping(rooms, overlapping).map((room) => [room.id, room]));
  const entries = bookings.flatMap((booking) => {
    const room = byId.get(booking.roomId);
    if (!room || isDraftOf(user.id, booking)) return [];
    const blocks = onlyAsks(booking) ? [] : overlapping(room).filter((other) => shown.has(other));
    const day = dayOf(later(booking.start, range.from));
    return shown.has(room) || blocks.length > 0 ? [{ booking, room, blocks, day }] : [];
  });
  if (entries.length === 0 && !hasMore)
    return <Empty icon={IconCalendarOff} title={past ? t('Nothing was booked') : t('Nothing is booked')} />;
  return daysOf(range)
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
    ));
}
