import type { ConfigurationEvent, Event, Instant, MessageBody, Refusal, RoomSettings } from '@roomlog/contracts';
import { slotOf } from '../booking/calendar.js';
import { Diary } from '../booking/diary.js';
import { RoomRules, type HotelSettings } from './room-rules.js';

/** A room as its own partition knows it. */
export interface BookableRoom {
  readonly diary: Diary;
  readonly rules: RoomRules;
  /** A meeting that began before check-in was asked for is no no-show. */
  readonly checkInSince?: Instant;
}

export interface ConfiguredRoom extends BookableRoom {
  /** The newest change that the directory asked for, and why it was declined, if it was. */
  readonly version: number;
  readonly declined?: Refusal;
}

export interface Rooms {
  readonly rooms: Map<string, ConfiguredRoom>;
  readonly hotels: Map<string, HotelSettings & { readonly version: number }>;
  /** The rooms whose waitlists have not been tried against their new rules. */
  readonly unreviewed: Set<string>;
}

export type Configuration = Exclude<MessageBody, { type: 'Reply' }>;

const LISTED_BOOKINGS = 500;

/** A repeated message changes nothing and gets the same reply, or the directory could hear both yes and no. */
export function decideConfiguration(
  state: Rooms,
  change: Configuration,
  version: number,
): { events: ConfigurationEvent[]; refusal?: Refusal } {
  if (change.type === 'ConfigureHotel') {
    const { hotelId, timeZone, policy } = change;
    if (version <= (state.hotels.get(hotelId)?.version ?? 0)) return { events: [] };
    return { events: [{ type: 'HotelConfigured', hotelId, version, timeZone, policy }] };
  }

  const { roomId, settings, retiredFrom = 0 } = change;
  const room = state.rooms.get(roomId);
  if (room && version <= room.version) return { events: [], refusal: room.declined };
  const future = room && settings.retired ? room.diary.calendar.endingAfter(retiredFrom) : [];
  if (future.length === 0) return { events: [{ type: 'RoomConfigured', roomId, version, settings }] };
  const bookings = future.slice(0, LISTED_BOOKINGS).map(slotOf);
  const refusal: Refusal = { reason: 'has-future-bookings', count: future.length, bookings };
  return { events: [{ type: 'RoomConfigurationDeclined', roomId, version, refusal }], refusal };
}

export function isConfigurationEvent(event: Event): event is ConfigurationEvent {
  return 'version' in event;
}

export function evolveRooms(state: Rooms, event: ConfigurationEvent, at: Instant): void {
  const { version } = event;
  if (event.type === 'HotelConfigured') {
    state.hotels.set(event.hotelId, { version, timeZone: event.timeZone, policy: event.policy });
    for (const [id, room] of state.rooms) {
      const { settings } = room.rules;
      if (settings.hotelId === event.hotelId) configure(state, id, room, settings, at);
    }
    return;
  }
  const room = state.rooms.get(event.roomId);
  if (event.type === 'RoomConfigured') {
    const kept = { diary: room?.diary ?? new Diary(), checkInSince: room?.checkInSince, version };
    configure(state, event.roomId, kept, event.settings, at);
  } else if (room) {
    state.rooms.set(event.roomId, { ...room, version, declined: event.refusal });
  }
}

function configure(
  state: Rooms,
  id: string,
  room: Omit<ConfiguredRoom, 'rules'>,
  settings: RoomSettings,
  at: Instant,
): void {
  const rules = new RoomRules(id, settings, state.hotels.get(settings.hotelId));
  const checkInSince = rules.policy.checkInMinutes === 'none' ? undefined : (room.checkInSince ?? at);
  state.rooms.set(id, { ...room, rules, checkInSince });
  if (room.diary.waitlist.size > 0) state.unreviewed.add(id);
}
