import { Calendar } from '../booking/calendar.js';
import type { BookableRoom } from '../rooms/rooms.js';
import type { PartitionState } from './state.js';

/** Raise it with any change to the state's shape, or to how it is folded: older snapshots are then ignored. */
export const SNAPSHOT_FORMAT = 2;

/** The state as plain data. Calendars follow from the bookings. */
export interface Snapshot extends Omit<PartitionState, 'rooms'> {
  readonly rooms: [string, Omit<BookableRoom, 'calendar'>][];
}

export function toSnapshot(state: PartitionState): Snapshot {
  return {
    ...state,
    rooms: Array.from(state.rooms, ([id, { settings, version, declined }]) => [id, { settings, version, declined }]),
  };
}

export function fromSnapshot(snapshot: Snapshot): PartitionState {
  const rooms = new Map(snapshot.rooms.map(([id, room]) => [id, { ...room, calendar: new Calendar() }]));
  for (const booking of snapshot.bookings.values()) {
    if (booking.status === 'confirmed') rooms.get(booking.roomId)?.calendar.add(booking);
  }
  return { ...snapshot, rooms };
}
