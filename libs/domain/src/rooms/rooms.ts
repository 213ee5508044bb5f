import type { HotelSettings, Refusal, RoomSettings } from '@roomlog/contracts';
import type { Diary } from '../booking/diary.js';
import type { KnownRoom } from '../booking/ledger.js';
import { RoomRules } from './room-rules.js';

/** A room as its own partition knows it. */
export interface ConfiguredRoom extends KnownRoom {
  readonly diary: Diary;
  /** The newest change that the directory asked for, and why it was declined, if it was. */
  readonly version: number;
  readonly declined?: Refusal;
}

export interface Rooms {
  readonly rooms: Map<string, ConfiguredRoom>;
  readonly hotels: Map<string, HotelSettings & { readonly version: number }>;
  /** Of the whole chain: their sections need their buffers, and every coordinator the same order of keys. */
  readonly halls: Map<string, { readonly version: number; readonly rules: RoomRules }>;
  readonly hallsBySection: Map<string, Set<string>>;
  /** The rooms whose waitlists have not been tried against their new rules. */
  readonly unreviewed: Set<string>;
}

export function rulesFor(state: Omit<Rooms, 'rooms'>, id: string, settings: RoomSettings): RoomRules {
  const halls: RoomRules[] = [];
  for (const hallId of state.hallsBySection.get(id) ?? []) {
    const hall = state.halls.get(hallId);
    if (hall) halls.push(hall.rules);
  }
  return new RoomRules(id, settings, state.hotels.get(settings.hotelId), halls);
}

export function noteHall(state: Omit<Rooms, 'rooms'>, id: string, settings: RoomSettings, version: number): void {
  state.halls.set(id, { version, rules: rulesFor(state, id, settings) });
  for (const section of settings.sections ?? []) {
    state.hallsBySection.set(section, (state.hallsBySection.get(section) ?? new Set<string>()).add(id));
  }
}

export function roomsAt({ rooms }: Rooms, hotelId: string): ConfiguredRoom[] {
  const found: ConfiguredRoom[] = [];
  for (const room of rooms.values()) if (room.rules.settings.hotelId === hotelId) found.push(room);
  return found;
}
