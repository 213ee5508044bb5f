import { Badge } from '@mantine/core';
import type { BookingView, RoomView } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { CSSProperties, ReactNode } from 'react';
import { isHidden, StatusBadge, titleOf } from '../history/labels.js';
import { formatClock } from '../time/wall-clock.js';
import classes from './Agenda.module.css';
import { useBoard } from './board.js';
import { buffersInWords } from './buffers.js';
import { onlyAsks } from './claims.js';
import { Marks } from './marks.js';
import { endsOnItsDay, isBefore, timesOf } from './period.js';

interface Props {
  booking: BookingView;
  room: RoomView;
  /** The halls and sections on show that cannot be had meanwhile. */
  blocks: readonly RoomView[];
}

export function AgendaEntry({ booking, room, blocks }: Props): ReactNode {
  const { now, typeOf } = useBoard();
  const { id, start, end, status, customer } = booking;
  const isDraft = status === 'draft';
  const asks = onlyAsks(booking);
  const content = (
    <>
      <span className={classes.times}>
        <b>{formatClock(start)}</b>
        {endsOnItsDay(booking) && <small>{formatClock(end)}</small>}
      </span>
      <span className={classes.words} data-firm={(!asks && !isDraft) || undefined}>
        <b>
          <Marks booking={booking} size={14} />
          {isDraft ? t('Being booked') : isHidden(booking) && !asks ? t('Taken') : titleOf(booking)}
        </b>
        <small>{customer ? `${room.name} · ${customer.name}` : room.name}</small>
        {blocks.length > 0 && (
          <small data-wraps>{t('Blocks {{rooms}}', { rooms: blocks.map(({ name }) => name).join(', ') })}</small>
        )}
        {!endsOnItsDay(booking) && <small>{timesOf(booking)}</small>}
        {!asks && <small>{buffersInWords(booking).join(' · ')}</small>}
        {status !== 'confirmed' && !isDraft && <StatusBadge booking={booking} />}
      </span>
      {status === 'confirmed' && !isBefore(now, start) && isBefore(now, end) && <Badge flex="none">{t('Now')}</Badge>}
    </>
  );
  return (
    <li style={{ '--colour': typeOf(room).colour } as CSSProperties}>
      {isDraft ? (
        <div className={classes.entry}>{content}</div>
      ) : (
        <Link to="/bookings/$id" params={{ id }} className={classes.entry}>
          {content}
        </Link>
      )}
    </li>
  );
}
