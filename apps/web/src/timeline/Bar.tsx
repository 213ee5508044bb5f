import type { BookingView } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { minutesBetween } from '../time/wall-clock.js';
import classes from './Bar.module.css';
import { LANE_HEIGHT, useBoard, type Lane } from './board.js';
import { buffersInWords } from './buffers.js';
import { extentOf, passOf } from './clock-change.js';
import { followDrag, type Point } from './drag.js';
import { climbOf, nudgeOf } from './keys.js';
import { Marks, marksOf } from './marks.js';
import { dayAndTimesOf, isBefore, overlap, STEP, timesOf, type Period } from './period.js';
import { DAY } from './range.js';
import { reshape, type Grip } from './reshape.js';
import { currentSketch, dropSketchOfKeys, setSketch, useSketch } from './sketch.js';

interface Props {
  booking: BookingView;
  lane: Lane;
  /** A queue's line runs beneath it. */
  raised: boolean;
  timeAt: (point: Point) => string;
}

/** A booking in a lane: a link to its page, which can also be dragged or nudged. */
export function Bar({ booking, lane: { axis }, raised, timeAt }: Props): ReactNode {
  const { range, now, rights, clockChange, unanswered, reschedule } = useBoard();
  const { id, roomId, customer } = booking;
  const gripped = useSketch((sketch) => sketch?.booking?.id === id);
  const grips = unanswered.has(id) ? [] : rights.gripsOf(booking);
  const cut = { start: isBefore(booking.start, axis.from), end: isBefore(axis.to, booking.end) };
  const inRange = (period: Period): boolean => overlap(period, { start: range.from, end: range.to });

  function onPointerDown(press: PointerEvent<HTMLElement>): void {
    const grip = ((press.target as HTMLElement).dataset.grip ?? 'whole') as Grip;
    if (!grips.includes(grip)) return;
    const bar = press.currentTarget;
    const heightOf = ({ clientY }: Point): number => clientY - bar.getBoundingClientRect().top;
    const [time, height] = [timeAt(press), heightOf(press)];
    let period: Period = booking;
    followDrag(press, {
      sketchAt: (point) => {
        const days = range.view === 'month' ? Math.round((heightOf(point) - height) / LANE_HEIGHT.month) : 0;
        const minutes = days * DAY + minutesBetween(time, timeAt(point));
        const wanted = reshape(booking, grip, Math.abs(minutes) < STEP / 2 ? 0 : minutes, rights.earliest);
        if (inRange(wanted)) period = wanted;
        return { roomId, booking, start: period.start, end: period.end, grip, by: 'pointer' };
      },
      onDrop: (sketch) => reschedule(booking, sketch),
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const sketch = gripped ? currentSketch() : undefined;
    if (event.key === 'Escape') return dropSketchOfKeys();
    if (event.key === 'Enter' && sketch) {
      event.preventDefault();
      setSketch(undefined);
      reschedule(booking, sketch);
      // On another day of the month it is a new element.
      requestAnimationFrame(() => document.querySelector<HTMLElement>(`[data-booking="${id}"]`)?.focus());
      return;
    }
    const days = range.view === 'day' ? undefined : climbOf(event);
    const nudge = days ? ({ grip: event.shiftKey ? 'end' : 'whole', minutes: days * DAY } as const) : nudgeOf(event);
    if (!nudge || !grips.includes(nudge.grip)) return;
    event.preventDefault();
    const period = reshape(sketch ?? booking, nudge.grip, nudge.minutes, rights.earliest);
    if (inRange(period)) setSketch({ ...period, roomId, booking, grip: nudge.grip, by: 'keys' });
  }

  const title = booking.title ?? t('Taken');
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
      data-hidden={booking.title === null || undefined}
      data-over={!isBefore(now, booking.end) || undefined}
      data-status={booking.status}
      data-raised={raised || undefined}
      data-gripped={gripped || undefined}
      data-movable={grips.includes('whole') || undefined}
      data-cut-start={cut.start || undefined}
      data-cut-end={cut.end || undefined}
      data-pass={passOf(booking, clockChange)}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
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
