import type { BookingView, RoomView } from '@roomlog/contracts';
import { createContext, use } from 'react';
import type { WallTime } from '../time/wall-clock.js';
import type { Axis } from './axis.js';
import type { ClockChange } from './clock-change.js';
import type { Period } from './period.js';
import type { Range } from './range.js';
import type { Rights } from './rights.js';

/** In pixels. Lanes are alike, so those out of sight need not be drawn to be measured. */
export const LANE_HEIGHT = { day: 68, week: 68, month: 48 };

/** The most that one request may name. */
export const MOST_ROOMS = 100;

export function inGroups(rooms: readonly RoomView[], size: number): RoomView[][] {
  return Array.from({ length: Math.ceil(rooms.length / size) }, (_, index) =>
    rooms.slice(index * size, (index + 1) * size),
  );
}

/** One row of the grid: a room for a day or a week. */
export interface Lane {
  readonly room: RoomView;
  readonly axis: Axis;
}

/** What every part of the timeline shares. */
export interface Board {
  readonly range: Range;
  readonly now: WallTime;
  readonly clockChange: ClockChange | undefined;
  readonly rights: Rights;
  readonly typeOf: (room: RoomView) => { name: string; colour: string };
  /** The changes that the site has not answered yet, by booking. */
  readonly unanswered: ReadonlyMap<string, Period>;
  readonly book: (roomId: string, period: Period) => void;
  readonly reschedule: (booking: BookingView, period: Period) => void;
}

export const BoardContext = createContext<Board | undefined>(undefined);

export function useBoard(): Board {
  const board = use(BoardContext);
  if (!board) throw new Error('this belongs inside the timeline');
  return board;
}
