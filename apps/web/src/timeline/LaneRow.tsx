import type { BookingView, ClosedTime } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { useRef, type MouseEvent, type PointerEvent, type CSSProperties, type ReactNode } from 'react';
import { formatDay, formatWallTime } from '../time/wall-clock.js';
import { BufferBands, ClosedBand, DraftBand, QueueLine } from './Bands.js';
import { Bar } from './Bar.js';
import { useBoard, type Lane } from './board.js';
import { BookButton } from './BookButton.js';
import { takenFor } from './buffers.js';
import { onlyAsks, queuesOf } from './claims.js';
import { followDrag, type Point } from './drag.js';
import classes from './Lane.module.css';
import { Outline } from './Outline.js';
import { isBefore, overlap, type Period } from './period.js';
import { freeFrom, sweep } from './reshape.js';
import { seatsOf } from '../rooms/seats.js';

interface Props {
  lane: Lane;
  /** Without them, it is still loading. Of some, only a buffer is in the lane. */
  claims: BookingView[] | undefined;
  closed: ClosedTime[];
}

export function LaneRow({ lane, claims, closed }: Props): ReactNode {
  const { room, axis } = lane;
  const { range, now, rights, clockChange, typeOf, book } = useBoard();
  const track = useRef<HTMLDivElement>(null);
  const pressedAt = useRef<string>(undefined);
  const byDay = range.view === 'month';
  const isToday = axis.from <= now && now < axis.to;
  const open = claims && rights.mayBook && rights.earliest < axis.to;
  const bookings = claims?.filter((claim) => !onlyAsks(claim)) ?? [];
  const queues = queuesOf(claims?.filter((claim) => onlyAsks(claim) && axis.shows(claim)) ?? []);
  const taken = (): Period[] => takenFor(room, bookings);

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
    if (target === track.current && pressedAt.current) book(room.id, freeFrom(pressedAt.current, taken()));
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
        {open && <BookButton lane={lane} taken={taken} closed={closed} />}
      </div>
      <div
        ref={track}
        className={classes.track}
        data-track
        data-open={open || undefined}
        data-loading={!claims || undefined}
        onPointerDown={onPointerDown}
        onClick={onClick}
      >
        {closed.map((each) => (
          <ClosedBand key={[each.start, each.end, each.name].join()} closed={each} axis={axis} />
        ))}
        {open && axis.from < rights.earliest && (
          <div className={classes.past} style={axis.styleOf({ start: axis.from, end: rights.earliest })} />
        )}
        {clockChange && axis.shows(clockChange) && <div className={classes.change} style={axis.styleOf(clockChange)} />}
        {isToday && <div className={classes.now} style={{ left: `${axis.placeOf(now) * 100}%` }} />}
        {bookings.map((booking) => (
          <BufferBands key={booking.id} booking={booking} axis={axis} />
        ))}
        {bookings
          .filter((booking) => axis.shows(booking))
          .map((booking) =>
            booking.status === 'draft' ? (
              <DraftBand key={booking.id} draft={booking} axis={axis} />
            ) : (
              <Bar
                key={booking.id}
                booking={booking}
                lane={lane}
                raised={queues.some((queue) => overlap(queue, booking))}
                timeAt={timeAt}
              />
            ),
          )}
        {queues.map((queue) => (
          <QueueLine key={queue.start} queue={queue} axis={axis} />
        ))}
        <Outline lane={lane} bookings={bookings} closed={closed} />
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
