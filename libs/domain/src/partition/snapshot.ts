import type { RoomSettings } from '@roomlog/contracts';
import { Diary, enter } from '../booking/diary.js';
import { Timers } from '../holds/timers.js';
import { pauseTimers } from '../reservations/folding.js';
import { noteHall, rulesFor, type ConfiguredRoom } from '../rooms/rooms.js';
import type { PartitionState } from './state.js';

/** Raise it with any change to the state's shape, or to how it is folded: older snapshots are then ignored. */
export const SNAPSHOT_FORMAT = 6;

/** The state as plain data. Diaries and timers follow from the bookings, and rules from the settings. */
export interface Snapshot extends Omit<PartitionState, 'rooms' | 'halls' | 'timers'> {
  readonly rooms: [string, RoomSettings, Omit<ConfiguredRoom, 'diary' | 'rules'>][];
  readonly halls: [string, RoomSettings, version: number][];
}

export function toSnapshot({ rooms, halls, timers: _timers, ...state }: PartitionState): Snapshot {
  return {
    ...state,
    rooms: Array.from(rooms, ([id, { rules, diary: _diary, ...room }]) => [id, rules.settings, room]),
    halls: Array.from(halls, ([id, { rules, version }]) => [id, rules.settings, version]),
  };
}

export function fromSnapshot(snapshot: Snapshot): PartitionState {
  const state: PartitionState = { ...snapshot, rooms: new Map(), halls: new Map(), timers: new Timers() };
  for (const [id, settings, version] of snapshot.halls) noteHall(state, id, settings, version);
  for (const [id, settings, room] of snapshot.rooms) {
    state.rooms.set(id, { ...room, rules: rulesFor(state, id, settings), diary: new Diary() });
  }
  for (const booking of state.bookings.values()) {
    enter((roomId) => state.rooms.get(roomId)?.diary, booking);
    if (state.rooms.has(booking.roomId)) state.timers.set(booking);
  }
  for (const { work } of state.jobs.values()) pauseTimers(state, work);
  return state;
}
