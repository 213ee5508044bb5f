import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { addDays, addMinutes, dayOf, formatClock, formatWallTime } from '../time/wall-clock.js';
import { CLOSING, OPENING, type Axis } from './axis.js';
import { useBoard } from './board.js';
import classes from './Grid.module.css';
import { daysOf } from './range.js';

const HOURS_OF_A_DAY = Array.from({ length: 24 }, (_, hour) => hour);
const HOURS_OF_A_WEEK = [9, 13, 17];

function hoursOf(axis: Axis): string[] {
  const hours = axis.days > 1 ? HOURS_OF_A_WEEK : HOURS_OF_A_DAY;
  return daysOf(axis).flatMap((day) => hours.map((hour) => addMinutes(day, hour * 60)));
}

const at = (axis: Axis, time: string): { left: string } => ({ left: `${axis.placeOf(time) * 100}%` });

/** The days and hours above the lanes. */
export function Ruler({ axis, corner }: { axis: Axis; corner: ReactNode }): ReactNode {
  const { now, range } = useBoard();
  const showsNow = range.view !== 'month' && axis.shows({ start: now, end: addMinutes(now, 1) });
  // The present time takes the place of the hours that it would cover.
  const cover = range.view === 'week' ? 0.044 : 0.024;
  const hours = hoursOf(axis).filter((hour) => !showsNow || Math.abs(axis.placeOf(hour) - axis.placeOf(now)) > cover);
  return (
    <div className={classes.ruler}>
      <div className={classes.corner} data-corner>
        {corner}
      </div>
      <div className={classes.hours} data-hours>
        {range.view === 'week' &&
          daysOf(axis).map((day) => (
            <Link
              key={day}
              from="/"
              search={(search) => ({ ...search, view: undefined, date: day })}
              className={classes.day}
              style={axis.styleOf({ start: day, end: addDays(day, 1) })}
              data-today={day === dayOf(now) || undefined}
            >
              {formatWallTime(day, { weekday: 'short', day: 'numeric', month: 'short' })}
            </Link>
          ))}
        {hours.map((hour) => (
          <span key={hour} aria-hidden className={classes.hour} style={at(axis, hour)}>
            {formatWallTime(hour, { hour: 'numeric' })}
          </span>
        ))}
        {showsNow && (
          <time className={classes.clock} style={at(axis, now)}>
            {formatClock(now)}
          </time>
        )}
      </div>
    </div>
  );
}

/** The lines and the nights behind the lanes. */
export function Backdrop({ axis }: { axis: Axis }): ReactNode {
  const nights = daysOf(axis).flatMap((day) => [
    { start: day, end: addMinutes(day, OPENING) },
    { start: addMinutes(day, CLOSING), end: addDays(day, 1) },
  ]);
  return (
    <div className={classes.backdrop}>
      {nights.map((night) => (
        <div key={night.start} className={classes.night} style={axis.styleOf(night)} />
      ))}
      {hoursOf(axis).map((hour) => (
        <div key={hour} className={classes.line} style={at(axis, hour)} />
      ))}
      {daysOf(axis).map((day) => (
        <div key={day} className={classes.midnight} style={at(axis, day)} />
      ))}
    </div>
  );
}
