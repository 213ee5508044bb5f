import { z } from 'zod';
import { booking, instant, period } from '../booking.js';
import { hotel, room, roomType, user } from '../directory.js';
import { id } from '../text.js';
import { roomSettings } from './commands.js';
import { refusal } from './refusals.js';

// Each event carries its subject as it then stands, so a reader needs no earlier record to use it.

export const bookingEvent = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('RoomBooked'), booking }),
  z.strictObject({ type: z.literal('BookingChanged'), booking, was: period }),
  z.strictObject({ type: z.literal('BookingCancelled'), booking }),
]);
export type BookingEvent = z.infer<typeof bookingEvent>;

export const directoryEvent = z.discriminatedUnion('type', [
  /** `keys` is the vault value that holds them. */
  z.strictObject({ type: z.literal('LogOpened'), logId: id, keys: id }),
  z.strictObject({ type: z.enum(['UserCreated', 'UserChanged', 'UserRetired']), user }),
  z.strictObject({ type: z.literal('SessionEnded'), sessionId: id, expires: instant }),
  z.strictObject({ type: z.enum(['HotelCreated', 'HotelChanged', 'HotelRetired']), hotel }),
  z.strictObject({ type: z.enum(['RoomTypeCreated', 'RoomTypeChanged', 'RoomTypeRetired']), roomType }),
  z.strictObject({ type: z.enum(['RoomCreated', 'RoomChanged', 'RoomRetired']), room }),
]);
export type DirectoryEvent = z.infer<typeof directoryEvent>;

/** How a partition took a change from the directory. `version` is the directory decision that sent it. */
export const configurationEvent = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('HotelConfigured'), hotelId: id, version: z.int(), timeZone: z.string() }),
  z.strictObject({ type: z.literal('RoomConfigured'), roomId: id, version: z.int(), settings: roomSettings }),
  z.strictObject({ type: z.literal('RoomConfigurationDeclined'), roomId: id, version: z.int(), refusal }),
]);
export type ConfigurationEvent = z.infer<typeof configurationEvent>;

export const event = z.union([bookingEvent, directoryEvent, configurationEvent]);
export type Event = z.infer<typeof event>;
