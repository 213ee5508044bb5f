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

/** Asks for the bookings of some of a hotel's rooms. If they are too many to name, it asks for the hotel's. */
export function whereOf(rooms: readonly RoomView[]): { hotelId?: string; roomIds?: string } {
  return rooms.length > MOST_ROOMS ? { hotelId: rooms[0]?.hotelId } : { roomIds: rooms.map(({ id }) => id).join() };
}

/** With the halls and sections that block them. */
export const withOverlapping = (rooms: readonly RoomView[], overlapping: Board['overlapping']): RoomView[] => [
  ...new Set([...rooms, ...rooms.flatMap(overlapping)]),
];

export interface Place extends Period {
  readonly roomId: string;
}

/** One row of the grid: a room for a day or a week. */
export interface Lane {
  readonly room: RoomView;
  readonly axis: Axis;
}

/** What every part of the timeline shares. */
export interface Board {
  readonly range: Range;
  /** Those on show, in order. */
  readonly rooms: readonly RoomView[];
  /** The halls and sections that block a room and are blocked by it, whether or not they are on show. */
  readonly overlapping: (room: RoomView) => RoomView[];
  readonly roomName: (roomId: string) => string;
  readonly now: WallTime;
  readonly clockChange: ClockChange | undefined;
  readonly rights: Rights;
  readonly typeOf: (room: RoomView) => { name: string; colour: string };
  /** Bookings as they will be, if the site accepts the changes that it has not answered yet. */
  readonly unanswered: readonly BookingView[];
  /** While a past moment is on show, which `now` then is: what to draw instead of today's bookings, once it is read. */
  readonly past?: { readonly bookings: readonly BookingView[] | undefined };
  readonly book: (roomId: string, period: Period) => void;
  readonly reschedule: (booking: BookingView, place: Place) => void;
}

export const BoardContext = createContext<Board | undefined>(undefined);

export function useBoard(): Board {
  const board = use(BoardContext);
  if (!board) throw new Error('this belongs inside the timeline');
  return board;
}
