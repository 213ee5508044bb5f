import type { BookingView, ClosedTime } from '@roomlog/contracts';
import { useRef, type MouseEvent, type PointerEvent, type CSSProperties, type ReactNode } from 'react';
import { formatDay } from '../time/wall-clock.js';
import { BlockedBand, BufferBands, ClosedBand, DraftBand, QueueLine } from './Bands.js';
import { Bar } from './Bar.js';
import { useBoard, type Lane } from './board.js';
import { BookButton } from './BookButton.js';
import { takenFor, withBuffers } from './buffers.js';
import { onlyAsks, runsOf } from './claims.js';
import { keyOfClosed } from './closed-times.js';
import { followDrag } from './drag.js';
import { timeAt } from './geometry.js';
import classes from './Lane.module.css';
import { DayName, RoomName } from './LaneName.js';
import { Outline } from './Outline.js';
import { isBefore, overlap, type Period } from './period.js';
import { QueuedBands } from './Queued.js';
import { freeFrom, sweep } from './reshape.js';

interface Props {
  lane: Lane;
  /** With those of overlapping rooms. Without them, it is still loading. Of some, only a buffer is in the lane. */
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
  const firm = claims?.filter((claim) => !onlyAsks(claim)) ?? [];
  const bookings = firm.filter(({ roomId }) => roomId === room.id);
  const blocked = runsOf(
    firm.filter(({ roomId }) => roomId !== room.id).map((booking) => ({ ...booking, ...withBuffers(booking) })),
  );
  const queues = runsOf(
    claims?.filter((claim) => claim.roomId === room.id && onlyAsks(claim) && axis.shows(claim)) ?? [],
  );
  const taken = (): Period[] => takenFor(room, firm);

  function onPointerDown(press: PointerEvent): void {
    const from = timeAt(press, axis);
    pressedAt.current = undefined;
    if (!open || press.target !== track.current || isBefore(from, rights.earliest)) return;
    pressedAt.current = from;
    followDrag(press, {
      sketchAt: (point) => ({
        ...sweep(from, timeAt(point, axis), rights.earliest),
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
          <ClosedBand key={keyOfClosed(each)} closed={each} axis={axis} />
        ))}
        {open && axis.from < rights.earliest && (
          <div className={classes.past} style={axis.styleOf({ start: axis.from, end: rights.earliest })} />
        )}
        {clockChange && axis.shows(clockChange) && <div className={classes.change} style={axis.styleOf(clockChange)} />}
        {isToday && <div className={classes.now} style={{ left: `${axis.placeOf(now) * 100}%` }} />}
        {blocked.map((run) => (
          <BlockedBand key={run.start} run={run} axis={axis} />
        ))}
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
              />
            ),
          )}
        {queues.map((queue) => (
          <QueueLine key={queue.start} queue={queue} axis={axis} />
        ))}
        <QueuedBands lane={lane} taken={firm} />
        <Outline lane={lane} bookings={firm} closed={closed} />
      </div>
    </div>
  );
}
