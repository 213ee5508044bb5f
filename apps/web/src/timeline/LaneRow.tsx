import type { BookingView } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useEffect, useRef, type MouseEvent, type PointerEvent, type CSSProperties, type ReactNode } from 'react';
import { formatDay, formatWallTime } from '../time/wall-clock.js';
import { Bar } from './Bar.js';
import { useBoard, type Lane } from './board.js';
import { BookButton } from './BookButton.js';
import { followDrag, type Point } from './drag.js';
import classes from './Lane.module.css';
import { dayAndTimesOf, isBefore, overlap, timesOf } from './period.js';
import { freeFrom, sweep } from './reshape.js';
import { useSketch } from './sketch.js';
import { seatsOf } from '../rooms/seats.js';

/** Without bookings, it is still loading. */
export function LaneRow({ lane, bookings }: { lane: Lane; bookings: BookingView[] | undefined }): ReactNode {
  const { room, axis } = lane;
  const { range, now, rights, clockChange, typeOf, book } = useBoard();
  const track = useRef<HTMLDivElement>(null);
  const pressedAt = useRef<string>(undefined);
  const byDay = range.view === 'month';
  const isToday = axis.from <= now && now < axis.to;
  const open = bookings && rights.mayBook && rights.earliest < axis.to;

  function timeAt({ clientX }: Point): string {
    const { left = 0, width = 1 } = track.current?.getBoundingClientRect() ?? {};
    return axis.timeAt((clientX - left) / width);
  }

  function onPointerDown(press: PointerEvent): void {
    const from = timeAt(press);
    pressedAt.current = undefined;
    if (!open || press.target !== track.current || isBefore(from, rights.earliest)) return;
    pressedAt.current = from;
    followDrag(press, {
      sketchAt: (point) => ({
        ...sweep(from, timeAt(point), rights.earliest),
        roomId: room.id,
        grip: 'whole',
        by: 'pointer',
      }),
      onDrop: (sketch) => book(room.id, sketch),
    });
  }

  function onClick({ target }: MouseEvent): void {
    // A press on a booking that is released beside it also arrives here as a click.
    if (target === track.current && pressedAt.current) book(room.id, freeFrom(pressedAt.current, bookings ?? []));
  }

  return (
    <div
      role="group"
      aria-label={byDay ? formatDay(axis.from) : room.name}
      className={classes.lane}
      style={{ '--colour': typeOf(room).colour } as CSSProperties}
    >
      <div className={classes.head} data-today={(byDay && isToday) || undefined}>
        {byDay ? <DayName lane={lane} /> : <RoomName lane={lane} />}
        {open && <BookButton lane={lane} bookings={bookings} />}
      </div>
      <div
        ref={track}
        className={classes.track}
        data-track
        data-open={open || undefined}
        data-loading={!bookings || undefined}
        onPointerDown={onPointerDown}
        onClick={onClick}
      >
        {open && axis.from < rights.earliest && (
          <div className={classes.past} style={axis.styleOf({ start: axis.from, end: rights.earliest })} />
        )}
        {clockChange && axis.shows(clockChange) && <div className={classes.change} style={axis.styleOf(clockChange)} />}
        {isToday && <div className={classes.now} style={{ left: `${axis.placeOf(now) * 100}%` }} />}
        {bookings?.map((booking) => (
          <Bar key={booking.id} booking={booking} lane={lane} timeAt={timeAt} />
        ))}
        <Outline lane={lane} bookings={bookings ?? []} />
      </div>
    </div>
  );
}

function RoomName({ lane: { room } }: { lane: Lane }): ReactNode {
  const seats = seatsOf(room);
  const type = useBoard().typeOf(room).name;
  return (
    <Link from="/" search={(search) => ({ ...search, view: 'month', room: room.id })} className={classes.name}>
      <b>{room.name}</b>
      <small>{type ? `${type} · ${seats}` : seats}</small>
    </Link>
  );
}

function DayName({ lane: { axis } }: { lane: Lane }): ReactNode {
  const date = axis.from;
  return (
    <Link
      from="/"
      search={(search) => ({ ...search, view: undefined, room: undefined, date })}
      className={classes.name}
    >
      <b>{formatWallTime(date, { weekday: 'short', day: 'numeric', month: 'short' })}</b>
    </Link>
  );
}

/** The sketch, where it crosses this lane, with its times. */
function Outline({ lane: { room, axis }, bookings }: { lane: Lane; bookings: BookingView[] }): ReactNode {
  const sketch = useSketch((each) => (each?.roomId === room.id && axis.shows(each) ? each : undefined));
  const label = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (sketch?.by === 'keys') label.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [sketch]);
  if (!sketch) return null;
  const clashes = bookings.some((booking) => booking.id !== sketch.bookingId && overlap(booking, sketch));
  const times = axis.days > 1 ? dayAndTimesOf(sketch) : timesOf(sketch);
  return (
    <div className={classes.outline} style={axis.styleOf(sketch)} data-clash={clashes || undefined}>
      <span ref={label} data-sketch={sketch.grip}>
        {clashes ? t('{{times}} · taken', { times }) : times}
      </span>
    </div>
  );
}
