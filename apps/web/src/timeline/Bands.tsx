import type { BookingView, ClosedTime } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { dayOf } from '../time/wall-clock.js';
import type { Axis } from './axis.js';
import classes from './Bands.module.css';
import { useBoard } from './board.js';
import { withBuffers } from './buffers.js';
import type { Run } from './claims.js';
import { dayAndTimesOf, isBefore, lastDayOf, timesOf } from './period.js';

// What a lane shows beside its bookings.

export const closedLabel = ({ name }: ClosedTime): string => (name ? t('Closed: {{name}}', { name }) : t('Closed'));

export function ClosedBand({ closed, axis }: { closed: ClosedTime; axis: Axis }): ReactNode {
  const label = closedLabel(closed);
  return (
    <div
      role="img"
      aria-label={`${label}, ${dayAndTimesOf(closed)}`}
      className={classes.closed}
      style={axis.styleOf(closed)}
      data-closed={closed.name ? 'named' : 'hours'}
    >
      <span>{label}</span>
    </div>
  );
}

export function BufferBands({ booking, axis }: { booking: BookingView; axis: Axis }): ReactNode {
  const whole = withBuffers(booking);
  const buffers = {
    setup: { start: whole.start, end: booking.start },
    teardown: { start: booking.end, end: whole.end },
  };
  return Object.entries(buffers).map(
    ([kind, period]) =>
      isBefore(period.start, period.end) &&
      axis.shows(period) && (
        <div key={kind} className={classes.buffer} style={axis.styleOf(period)} data-buffer={kind} />
      ),
  );
}

/** Another desk's open form. There is nothing to open yet. */
export function DraftBand({ draft, axis }: { draft: BookingView; axis: Axis }): ReactNode {
  const summary = `${t('Being booked')}, ${dayAndTimesOf(draft)}`;
  return (
    <div role="img" aria-label={summary} title={summary} className={classes.draft} style={axis.styleOf(draft)}>
      <b>{t('Being booked')}</b>
      <small>{timesOf(draft)}</small>
    </div>
  );
}

/** Time that a hall takes from its sections, or a section from its halls. The bookings are in their own rooms' lanes. */
export function BlockedBand({ run, axis }: { run: Run; axis: Axis }): ReactNode {
  const { roomName } = useBoard();
  const rooms = [...new Set(run.entries.map(({ roomId }) => roomName(roomId)))].join(', ');
  const label = t('Blocked by {{rooms}}', { rooms });
  const summary = `${label}, ${dayAndTimesOf(run)}`;
  return (
    <div
      role="img"
      aria-label={summary}
      title={summary}
      className={classes.blocked}
      style={axis.styleOf(run)}
      data-blocked
    >
      <span>{label}</span>
    </div>
  );
}

function labelOf({ entries }: Run): string {
  const waiting = entries.filter(({ status }) => status === 'waiting').length;
  const requests = entries.length - waiting;
  return [
    requests > 0 && t('{{count}} requests', { count: requests, defaultValue_one: '{{count}} request' }),
    waiting > 0 && t('{{number}} waiting', { number: waiting }),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** A line along the foot of the lane, as those who ask do not have the room. It leads to them. */
export function QueueLine({ queue, axis }: { queue: Run; axis: Axis }): ReactNode {
  const [{ id, roomId }, ...others] = queue.entries;
  const label = labelOf(queue);
  const summary = `${label}, ${dayAndTimesOf(queue)}`;
  const line = {
    className: classes.queue,
    style: axis.styleOf(queue),
    title: summary,
    'aria-label': summary,
    draggable: false,
    children: <span>{label}</span>,
  };
  if (others.length === 0) return <Link to="/bookings/$id" params={{ id }} {...line} />;
  const search = { room: roomId, status: 'unsettled', from: dayOf(queue.start), until: lastDayOf(queue) } as const;
  return <Link to="/bookings" search={search} {...line} />;
}
