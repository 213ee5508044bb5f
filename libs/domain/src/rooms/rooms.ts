import type { ConfigurationEvent, Event, MessageBody, Refusal, RoomSettings } from '@roomlog/contracts';
import { Calendar, slotOf } from '../booking/calendar.js';

/** A room as its own partition knows it. */
export interface BookableRoom {
  readonly calendar: Calendar;
  readonly settings: RoomSettings;
  /** The newest change that the directory asked for, and why it was declined, if it was. */
  readonly version: number;
  readonly declined: Refusal | undefined;
}

export interface Rooms {
  readonly rooms: Map<string, BookableRoom>;
  readonly zones: Map<string, { readonly version: number; readonly timeZone: string }>;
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
    const { hotelId, timeZone } = change;
    if (version <= (state.zones.get(hotelId)?.version ?? 0)) return { events: [] };
    return { events: [{ type: 'HotelConfigured', hotelId, version, timeZone }] };
  }

  const { roomId, settings, retiredFrom = 0 } = change;
  const room = state.rooms.get(roomId);
  if (room && version <= room.version) return { events: [], refusal: room.declined };
  const future = room && settings.retired ? room.calendar.endingAfter(retiredFrom) : [];
  if (future.length === 0) return { events: [{ type: 'RoomConfigured', roomId, version, settings }] };
  const bookings = future.slice(0, LISTED_BOOKINGS).map(slotOf);
  const refusal: Refusal = { reason: 'has-future-bookings', count: future.length, bookings };
  return { events: [{ type: 'RoomConfigurationDeclined', roomId, version, refusal }], refusal };
}

export function isConfigurationEvent(event: Event): event is ConfigurationEvent {
  return 'version' in event;
}

export function evolveRooms(state: Rooms, event: ConfigurationEvent): void {
  const { version } = event;
  if (event.type === 'HotelConfigured') {
    state.zones.set(event.hotelId, { version, timeZone: event.timeZone });
    return;
  }
  const room = state.rooms.get(event.roomId);
  if (event.type === 'RoomConfigured') {
    const calendar = room?.calendar ?? new Calendar();
    state.rooms.set(event.roomId, { calendar, settings: event.settings, version, declined: undefined });
  } else if (room) {
    state.rooms.set(event.roomId, { ...room, version, declined: event.refusal });
  }
}
