import type { RoomSettings } from '@roomlog/contracts';
import { Diary } from '../booking/diary.js';
import { Timers } from '../holds/timers.js';
import { RoomRules } from '../rooms/room-rules.js';
import type { ConfiguredRoom } from '../rooms/rooms.js';
import type { PartitionState } from './state.js';

/** Raise it with any change to the state's shape, or to how it is folded: older snapshots are then ignored. */
export const SNAPSHOT_FORMAT = 3;

/** The state as plain data. Diaries and timers follow from the bookings, and rules from the settings. */
export interface Snapshot extends Omit<PartitionState, 'rooms' | 'timers'> {
  readonly rooms: [string, RoomSettings, Omit<ConfiguredRoom, 'diary' | 'rules'>][];
}

export function toSnapshot({ rooms, timers: _timers, ...state }: PartitionState): Snapshot {
  return {
    ...state,
    rooms: Array.from(rooms, ([id, { rules, diary: _diary, ...room }]) => [id, rules.settings, room]),
  };
}

export function fromSnapshot(snapshot: Snapshot): PartitionState {
  const rooms = new Map<string, ConfiguredRoom>();
  for (const [id, settings, room] of snapshot.rooms) {
    const rules = new RoomRules(id, settings, snapshot.hotels.get(settings.hotelId));
    rooms.set(id, { ...room, rules, diary: new Diary() });
  }
  const timers = new Timers();
  for (const booking of snapshot.bookings.values()) {
    rooms.get(booking.roomId)?.diary.add(booking);
    timers.set(booking);
  }
  return { ...snapshot, rooms, timers };
}
