import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { seatsOf } from '../rooms/seats.js';
import { formatWallTime } from '../time/wall-clock.js';
import { useBoard, type Lane } from './board.js';
import classes from './Lane.module.css';

export function RoomName({ lane: { room } }: { lane: Lane }): ReactNode {
  const seats = seatsOf(room);
  const type = useBoard().typeOf(room).name;
  return (
    <Link from="/" search={(search) => ({ ...search, view: 'month', room: room.id })} className={classes.name}>
      <b>{room.name}</b>
      <small>{type ? `${type} · ${seats}` : seats}</small>
    </Link>
  );
}

export function DayName({ lane: { axis } }: { lane: Lane }): ReactNode {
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
