import type { BookingView } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { memo, type ReactNode } from 'react';
import { isHidden, titleOf } from '../history/labels.js';
import type { Axis } from './axis.js';
import classes from './Bar.module.css';
import { useBoard, type Lane } from './board.js';
import { buffersInWords } from './buffers.js';
import { extentOf, passOf, type ClockChange } from './clock-change.js';
import { useHandling, type Handlers } from './handling.js';
import { Marks, marksOf } from './marks.js';
import { dayAndTimesOf, isBefore, timesOf } from './period.js';
import type { View } from './range.js';
import type { Grip } from './reshape.js';
import { dropSketchOfKeys, useSketch } from './sketch.js';

interface Props {
  booking: BookingView;
  lane: Lane;
  /** A queue's line runs beneath it. */
  raised: boolean;
}

/** A booking in a lane: a link to its page, which can also be dragged or nudged. */
export function Bar({ booking, lane: { axis }, raised }: Props): ReactNode {
  const { range, now, rights, clockChange, unanswered, past } = useBoard();
  const grips = unanswered.some((other) => other.id === booking.id) ? [] : rights.gripsOf(booking);
  const handlers = useHandling(booking, axis, grips);
  const looks = { booking, axis, raised, clockChange, view: range.view, over: !isBefore(now, booking.end) };
  return past ? <Drawn {...looks} /> : <Drawn {...looks} grips={grips} handlers={handlers} />;
}

interface Looks extends Omit<Props, 'lane'> {
  axis: Axis;
  clockChange: ClockChange | undefined;
  view: View;
  over: boolean;
  grips?: Grip[];
  handlers?: Handlers;
}

/** A step through the past then redraws only the bookings that it changed. */
const Drawn = memo(function Drawn(looks: Looks): ReactNode {
  const { booking, axis, raised, clockChange, view, over, grips = [], handlers } = looks;
  const { id, customer } = booking;
  const gripped = useSketch((sketch) => sketch?.booking?.id === id);
  const cut = { start: isBefore(booking.start, axis.from), end: isBefore(axis.to, booking.end) };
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
      data-over={over || undefined}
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
        {customer && view === 'day' && <small>{customer.name}</small>}
      </span>
      {(['start', 'end'] as const).map(
        (edge) => grips.includes(edge) && !cut[edge] && <span key={edge} className={classes.edge} data-grip={edge} />,
      )}
    </Link>
  );
});
