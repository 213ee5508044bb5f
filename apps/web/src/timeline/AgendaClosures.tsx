import { Alert, Text } from '@mantine/core';
import type { ClosedTime, RoomView } from '@roomlog/contracts';
import { IconDoorOff } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { addDays, dayOf, formatWallTime, minutesBetween } from '../time/wall-clock.js';
import { closedLabel } from './Bands.js';
import { useBoard } from './board.js';
import { keyOfClosed, useClosedTimes } from './closed-times.js';
import { dayAndTimesOf, lastDayOf, type Period } from './period.js';
import { DAY } from './range.js';

const NAMED_ROOMS = 3;

/** Whole days go without their midnights. */
function whenClosed(period: Period): string {
  const [first, last] = [dayOf(period.start), lastDayOf(period)];
  if (minutesBetween(first, period.start) > 0 || minutesBetween(period.end, addDays(last, 1)) > 0)
    return dayAndTimesOf(period);
  const days = [...new Set([first, last])];
  return days.map((day) => formatWallTime(day, { weekday: 'short', day: 'numeric', month: 'short' })).join(' – ');
}

function whereClosed(closed: ClosedTime[], rooms: readonly RoomView[]): string {
  if (closed.length === rooms.length && rooms.length > 1) return t('All rooms');
  if (closed.length > NAMED_ROOMS) return t('{{number}} rooms', { number: closed.length });
  return closed.map(({ roomId }) => rooms.find(({ id }) => id === roomId)?.name).join(', ');
}

/** A line for each closure, however many rooms share it. */
function linesOf(closed: ClosedTime[], rooms: readonly RoomView[]): [heading: string, detail: string][] {
  const alike = new Map<string, [ClosedTime, ...ClosedTime[]]>();
  for (const each of closed.toSorted((one, other) => one.start.localeCompare(other.start))) {
    const key = keyOfClosed(each);
    alike.set(key, [...(alike.get(key) ?? []), each]);
  }
  return [...alike.values()].map((all) => [closedLabel(all[0]), `${whenClosed(all[0])} · ${whereClosed(all, rooms)}`]);
}

/** What the grid shades. The nights outside the opening hours are left out, as they would bury the bookings. */
export function AgendaClosures(): ReactNode {
  const { rooms } = useBoard();
  const closed = rooms
    .flatMap(useClosedTimes(rooms))
    .filter(({ name, start, end }) => name !== undefined || minutesBetween(start, end) >= DAY);
  if (closed.length === 0) return null;
  return (
    <Alert role="note" variant="default" py="xs" icon={<IconDoorOff />}>
      {linesOf(closed, rooms).map(([heading, detail]) => (
        <Text key={heading + detail} size="sm">
          <b>{heading}</b>
          <br />
          {detail}
        </Text>
      ))}
    </Alert>
  );
}
