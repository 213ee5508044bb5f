import type { BookingView } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { isHidden, titleOf } from '../history/labels.js';
import classes from './Bar.module.css';
import { useBoard, type Lane } from './board.js';
import { buffersInWords } from './buffers.js';
import { extentOf, passOf } from './clock-change.js';
import { useHandling } from './handling.js';
import { Marks, marksOf } from './marks.js';
import { dayAndTimesOf, isBefore, timesOf } from './period.js';
import { dropSketchOfKeys, useSketch } from './sketch.js';

interface Props {
  booking: BookingView;
  lane: Lane;
  /** A queue's line runs beneath it. */
  raised: boolean;
}

/** A booking in a lane: a link to its page, which can also be dragged or nudged. */
export function Bar({ booking, lane: { axis }, raised }: Props): ReactNode {
  const { range, now, rights, clockChange, unanswered } = useBoard();
  const { id, customer } = booking;
  const gripped = useSketch((sketch) => sketch?.booking?.id === id);
  const grips = unanswered.some((other) => other.id === id) ? [] : rights.gripsOf(booking);
  const cut = { start: isBefore(booking.start, axis.from), end: isBefore(axis.to, booking.end) };
  const handlers = useHandling(booking, axis, grips);

  const title = isHidden(booking) ? t('Taken') : titleOf(booking);
  const marks = marksOf(booking).map(({ label }) => label());
  const summary = [title, dayAndTimesOf(booking), customer?.name, ...marks, ...buffersInWords(booking)]
    .filter(Boolean)
    .join(', ');
  return (
    <Link
      to="/bookings/$id"
      params={{ id }}
      className={classes.bar}
      style={axis.styleOf(extentOf(booking, clockChange))}
      title={summary}
      aria-label={summary}
      aria-describedby={grips.length > 0 ? 'timeline-keys' : undefined}
      draggable={false}
      data-booking={id}
      data-hidden={isHidden(booking) || undefined}
      data-over={!isBefore(now, booking.end) || undefined}
      data-status={booking.status}
      data-raised={raised || undefined}
      data-gripped={gripped || undefined}
      data-movable={grips.includes('whole') || undefined}
      data-cut-start={cut.start || undefined}
      data-cut-end={cut.end || undefined}
      data-pass={passOf(booking, clockChange)}
      {...handlers}
      onBlur={dropSketchOfKeys}
    >
      <span className={classes.words}>
        <b>
          <Marks booking={booking} size={12} />
          {title}
        </b>
        <small>{timesOf(booking)}</small>
        {customer && range.view === 'day' && <small>{customer.name}</small>}
      </span>
      {(['start', 'end'] as const).map(
        (edge) => grips.includes(edge) && !cut[edge] && <span key={edge} className={classes.edge} data-grip={edge} />,
      )}
    </Link>
  );
}
