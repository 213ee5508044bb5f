import type { BookingView } from '@roomlog/contracts';
import type { KeyboardEvent, PointerEvent } from 'react';
import { minutesBetween } from '../time/wall-clock.js';
import type { Axis } from './axis.js';
import { LANE_HEIGHT, useBoard, type Place } from './board.js';
import { followDrag } from './drag.js';
import { distanceAt, rowAt, timeAt } from './geometry.js';
import { climbOf, dayNudgeOf, nudgeOf } from './keys.js';
import { overlap, STEP, type Period } from './period.js';
import { DAY } from './range.js';
import { reshape, type Grip } from './reshape.js';
import { currentSketch, dropSketchOfKeys, setSketch } from './sketch.js';

/** A hand that goes straight to another room strays by some pixels, and means no other time by that. */
const STRAY = 12;

export interface Handlers {
  readonly onPointerDown: (press: PointerEvent<HTMLElement>) => void;
  readonly onKeyDown: (event: KeyboardEvent) => void;
}

/** Lets the pointer and the keys take a booking to another time or room, by one of its grips. */
export function useHandling(booking: BookingView, axis: Axis, grips: readonly Grip[]): Handlers {
  const { range, rooms, rights, reschedule } = useBoard();
  const byDay = range.view === 'month';
  const inRange = (period: Period): boolean => overlap(period, { start: range.from, end: range.to });

  function onPointerDown(press: PointerEvent<HTMLElement>): void {
    const grip = ((press.target as HTMLElement).dataset.grip ?? 'whole') as Grip;
    if (!grips.includes(grip)) return;
    const laneHeight = LANE_HEIGHT[range.view];
    const from = { time: timeAt(press, axis), distance: distanceAt(press), row: rowAt(press, laneHeight) };
    const crossesLanes = byDay || grip === 'whole';
    let period: Period = booking;
    followDrag(press, {
      crossesLanes,
      sketchAt: (point) => {
        const row = crossesLanes ? rowAt(point, laneHeight) : from.row;
        const roomId = (byDay ? undefined : rooms[row]?.id) ?? booking.roomId;
        const strays = row !== from.row && Math.abs(distanceAt(point) - from.distance) < STRAY;
        const along = strays ? 0 : minutesBetween(from.time, timeAt(point, axis));
        const minutes = along + (byDay ? (row - from.row) * DAY : 0);
        const wanted = reshape(booking, grip, Math.abs(minutes) < STEP / 2 ? 0 : minutes, rights.earliest);
        if (inRange(wanted)) period = wanted;
        return { roomId, booking, start: period.start, end: period.end, grip, by: 'pointer' };
      },
      onDrop: (sketch) => reschedule(booking, sketch),
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const sketch = currentSketch()?.booking?.id === booking.id ? currentSketch() : undefined;
    if (event.key === 'Escape') return dropSketchOfKeys();
    if (event.key === 'Enter' && sketch) {
      event.preventDefault();
      setSketch(undefined);
      reschedule(booking, sketch);
      // In another lane it is a new element.
      requestAnimationFrame(() => document.querySelector<HTMLElement>(`[data-booking="${booking.id}"]`)?.focus());
      return;
    }
    const place: Place = sketch ?? booking;
    const climb = byDay ? undefined : climbOf(event);
    const nudge = climb ? ({ grip: 'whole', minutes: 0 } as const) : (nudgeOf(event) ?? dayNudgeOf(event, range.view));
    if (!nudge || !grips.includes(nudge.grip)) return;
    event.preventDefault();
    const room = rooms[rooms.findIndex(({ id }) => id === place.roomId) + (climb ?? 0)];
    const period = reshape(place, nudge.grip, nudge.minutes, rights.earliest);
    if (room && inRange(period)) setSketch({ ...period, roomId: room.id, booking, grip: nudge.grip, by: 'keys' });
  }

  return { onPointerDown, onKeyDown };
}
