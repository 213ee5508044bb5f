import type { RoomSettings } from '@roomlog/contracts';
import { Diary, type PackedDiary } from '../booking/diary.js';
import { Timers, type Timer } from '../holds/timers.js';
import { pauseTimers } from '../reservations/folding.js';
import { noteHall, rulesFor, type ConfiguredRoom } from '../rooms/rooms.js';
import { Register, type PackedRegister } from '../storage/register.js';
import type { PartitionState } from './state.js';

/** Raise it with any change to the state's shape, or to how it is folded: older snapshots are then ignored. */
export const SNAPSHOT_FORMAT = 10;

/** The state as plain data. Rules follow from the settings. */
export interface Snapshot extends Omit<
  PartitionState,
  'bookings' | 'series' | 'gatherings' | 'visits' | 'faults' | 'rooms' | 'halls' | 'timers'
> {
  readonly bookings: PackedRegister;
  readonly series: PackedRegister;
  readonly gatherings: PackedRegister;
  readonly visits: PackedRegister;
  readonly faults: PackedRegister;
  readonly rooms: [string, RoomSettings, PackedDiary, Omit<ConfiguredRoom, 'diary' | 'rules'>][];
  readonly halls: [string, RoomSettings, version: number][];
  readonly timers: Timer[];
}

/** It packs the state itself, which changes nothing that the rules can see. */
export function toSnapshot({ rooms, halls, timers, ...state }: PartitionState): Snapshot {
  return {
    ...state,
    bookings: state.bookings.pack(),
    series: state.series.pack(),
    gatherings: state.gatherings.pack(),
    visits: state.visits.pack(),
    faults: state.faults.pack(),
    rooms: Array.from(rooms, ([id, { rules, diary, ...room }]) => [id, rules.settings, diary.pack(), room]),
    halls: Array.from(halls, ([id, { rules, version }]) => [id, rules.settings, version]),
    timers: [...timers.inOrder()],
  };
}

export function fromSnapshot(snapshot: Snapshot): PartitionState {
  const state: PartitionState = {
    ...snapshot,
    bookings: new Register(snapshot.bookings),
    series: new Register(snapshot.series),
    gatherings: new Register(snapshot.gatherings),
    visits: new Register(snapshot.visits),
    faults: new Register(snapshot.faults),
    rooms: new Map(),
    halls: new Map(),
    timers: new Timers(snapshot.timers),
  };
  for (const [id, settings, version] of snapshot.halls) noteHall(state, id, settings, version);
  for (const [id, settings, diary, room] of snapshot.rooms) {
    state.rooms.set(id, { ...room, rules: rulesFor(state, id, settings), diary: new Diary(diary) });
  }
  for (const { work } of state.jobs.values()) pauseTimers(state, work);
  return state;
}
