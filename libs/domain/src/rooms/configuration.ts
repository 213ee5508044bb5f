import type { ConfigurationEvent, Event, Instant, MessageBody, Refusal, RoomSettings } from '@roomlog/contracts';
import { slotOf } from '../booking/calendar.js';
import { Diary } from '../booking/diary.js';
import type { Reservations } from '../reservations/reservations.js';
import { noteHall, rulesFor, type ConfiguredRoom, type Rooms } from './rooms.js';

export type Configuration = Extract<MessageBody, { type: `Configure${string}` }>;

const LISTED_BOOKINGS = 500;

/** A repeated message changes nothing and gets the same reply, or the directory could hear both yes and no. */
export function decideConfiguration(
  state: Rooms & Reservations,
  change: Configuration,
  version: number,
): { events: ConfigurationEvent[]; refusal?: Refusal } {
  if (change.type === 'ConfigureHotel') {
    const isNew = version > (state.hotels.get(change.hotelId)?.version ?? 0);
    return { events: isNew ? [{ ...change, type: 'HotelConfigured', version }] : [] };
  }
  const { roomId, settings } = change;
  if (change.type === 'ConfigureHall') {
    const isNew = version > (state.halls.get(roomId)?.version ?? 0);
    return { events: isNew ? [{ type: 'HallConfigured', roomId, version, settings }] : [] };
  }

  const room = state.rooms.get(roomId);
  if (room && version <= room.version) return { events: [], refusal: room.declined };
  const refusal = room && settings.retired ? whyNotRetire(state, room, change.retiredFrom ?? 0) : undefined;
  if (!refusal) return { events: [{ type: 'RoomConfigured', roomId, version, settings }] };
  return { events: [{ type: 'RoomConfigurationDeclined', roomId, version, refusal }], refusal };
}

function whyNotRetire(
  { reserved }: Reservations,
  { diary, rules: { roomId } }: ConfiguredRoom,
  from: Instant,
): Refusal | undefined {
  const future = diary.calendar.endingAfter(from);
  if (future.length > 0)
    return {
      reason: 'has-future-bookings',
      count: future.length,
      bookings: future.slice(0, LISTED_BOOKINGS).map(slotOf),
    };
  // A commit may be about to book it.
  return reserved.has(roomId) ? { reason: 'change-in-progress', subject: 'room', id: roomId } : undefined;
}

export function isConfigurationEvent(event: Event): event is ConfigurationEvent {
  return 'version' in event;
}

export function evolveRooms(state: Rooms, event: ConfigurationEvent, at: Instant): void {
  const { version } = event;
  const refresh = (id: string): void => {
    const room = state.rooms.get(id);
    if (room) configure(state, id, room, room.rules.settings, at);
  };
  if (event.type === 'HotelConfigured') {
    const { hotelId, timeZone, policy, equipment } = event;
    state.hotels.set(hotelId, { version, timeZone, policy, equipment });
    for (const [id, hall] of state.halls) {
      if (hall.rules.settings.hotelId === hotelId) noteHall(state, id, hall.rules.settings, hall.version);
    }
    for (const [id, { rules }] of state.rooms) if (rules.settings.hotelId === hotelId) refresh(id);
    return;
  }
  const room = state.rooms.get(event.roomId);
  if (event.type === 'RoomConfigurationDeclined') {
    if (room) state.rooms.set(event.roomId, { ...room, version, declined: event.refusal });
    return;
  }
  const { roomId, settings } = event;
  if (settings.sections) noteHall(state, roomId, settings, version);
  settings.sections?.forEach(refresh);
  if (event.type === 'RoomConfigured') {
    configure(
      state,
      roomId,
      { diary: room?.diary ?? new Diary(), checkInSince: room?.checkInSince, version },
      settings,
      at,
    );
  }
}

function configure(
  state: Rooms,
  id: string,
  room: Omit<ConfiguredRoom, 'rules'>,
  settings: RoomSettings,
  at: Instant,
): void {
  const rules = rulesFor(state, id, settings);
  const checkInSince = rules.policy.checkInMinutes === 'none' ? undefined : (room.checkInSince ?? at);
  state.rooms.set(id, { ...room, rules, checkInSince });
  if (room.diary.waitlist.size > 0) state.unreviewed.add(id);
}
