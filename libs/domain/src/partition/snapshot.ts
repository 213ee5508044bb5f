import type { Booking, Fault, Gathering, RoomSettings, Series, Visit } from '@roomlog/contracts';
import { Diary, type PackedDiary } from '../booking/diary.js';
import { Timers } from '../holds/timers.js';
import { pauseTimers } from '../reservations/folding.js';
import { noteHall, rulesFor, type ConfiguredRoom } from '../rooms/rooms.js';
import { Register, type PackedRegister } from '../storage/register.js';
import { hasTimer } from './put-away.js';
import type { PartitionState } from './state.js';

/** Raise it with any change to the state's shape, or to how it is folded: older snapshots are then ignored. */
export const SNAPSHOT_FORMAT = 9;

/** The state as plain data. Timers follow from the bookings that are not packed, and rules from the settings. */
export interface Snapshot extends Omit<
  PartitionState,
  'bookings' | 'series' | 'gatherings' | 'visits' | 'faults' | 'rooms' | 'halls' | 'timers'
> {
  readonly bookings: PackedRegister<Booking>;
  readonly series: PackedRegister<Series>;
  readonly gatherings: PackedRegister<Gathering>;
  readonly visits: PackedRegister<Visit>;
  readonly faults: PackedRegister<Fault>;
  readonly rooms: [string, RoomSettings, PackedDiary, Omit<ConfiguredRoom, 'diary' | 'rules'>][];
  readonly halls: [string, RoomSettings, version: number][];
}

/** It packs the state itself, which changes nothing that the rules can see. */
export function toSnapshot({ rooms, halls, timers: _timers, ...state }: PartitionState): Snapshot {
  return {
    ...state,
    bookings: state.bookings.pack(hasTimer),
    series: state.series.pack(),
    gatherings: state.gatherings.pack(),
    visits: state.visits.pack(),
    faults: state.faults.pack(),
    rooms: Array.from(rooms, ([id, { rules, diary, ...room }]) => [id, rules.settings, diary.pack(), room]),
    halls: Array.from(halls, ([id, { rules, version }]) => [id, rules.settings, version]),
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
    timers: new Timers(),
  };
  for (const [id, settings, version] of snapshot.halls) noteHall(state, id, settings, version);
  for (const [id, settings, diary, room] of snapshot.rooms) {
    state.rooms.set(id, { ...room, rules: rulesFor(state, id, settings), diary: new Diary(diary) });
  }
  for (const booking of snapshot.bookings.loose.values()) {
    if (booking && state.rooms.has(booking.roomId)) state.timers.set(booking);
  }
  for (const { work } of state.jobs.values()) pauseTimers(state, work);
  return state;
}
