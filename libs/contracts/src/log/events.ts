import { z } from 'zod';
import { booking } from '../booking.js';
import { hotel, room, roomType, user } from '../directory.js';
import { feed } from '../feed.js';
import { gathering } from '../gathering.js';
import { instant, period } from '../period.js';
import { series } from '../series.js';
import { bookingStep } from '../steps.js';
import { id } from '../text.js';
import { faultEvent, floorEvent, screenEvent, sheetEvent, visitEvent } from './building.js';
import { erasureEvent } from './erasure.js';
import { mailroomEvent } from './mailroom.js';
import { obstacles, refusal } from './refusals.js';
import { hotelSettings, roomSettings } from './room-settings.js';

// Each event carries its subject as it then stands, so a reader needs no earlier record to use it.

/** The number, version, start, end and attendees (or 0) of an occurrence or a part, and then the start and end that it had. */
const repetition = z.tuple([z.int(), z.int(), instant, instant, z.int(), instant.optional(), instant.optional()]);
export type Repetition = z.infer<typeof repetition>;

export const bookingEvent = z.strictObject({
  type: bookingStep,
  booking,
  /** The period before a step that can change it and, after a move, the room. */
  was: period.extend(booking.pick({ roomId: true, sections: true }).partial().shape).optional(),
  /** The rules that this step set aside. */
  overrode: booking.shape.overrode,
  /** Its decision had no room for all the offers that were due, so the waitlists of its rooms are tried again. */
  offersOwed: z.literal(true).optional(),
  /** Further occurrences that took the same step, and differ in nothing else. `eventsOf` spells them out. */
  repeats: z.array(repetition).optional(),
});
export type BookingEvent = z.infer<typeof bookingEvent>;

/** It comes before the events of its occurrences. `skipped` are the dates that the write left out. */
export const seriesEvent = z.strictObject({
  type: z.enum(['SeriesBooked', 'SeriesChanged']),
  series,
  skipped: obstacles.optional(),
});
export type SeriesEvent = z.infer<typeof seriesEvent>;

/** It too comes before the events of its parts. */
export const gatheringEvent = z.strictObject({ type: z.enum(['EventBooked', 'EventChanged']), gathering });
export type GatheringEvent = z.infer<typeof gatheringEvent>;

export const directoryEvent = z.discriminatedUnion('type', [
  /** `keys` is the vault value that holds them. A restored log keeps them, under a new id. */
  z.strictObject({ type: z.enum(['LogOpened', 'LogRestored']), logId: id, keys: id }),
  z.strictObject({ type: z.enum(['UserCreated', 'UserChanged', 'UserRetired']), user }),
  z.strictObject({ type: z.literal('SessionEnded'), sessionId: id, expires: instant }),
  z.strictObject({ type: z.enum(['HotelCreated', 'HotelChanged', 'HotelRetired']), hotel }),
  z.strictObject({ type: z.enum(['RoomTypeCreated', 'RoomTypeChanged', 'RoomTypeRetired']), roomType }),
  z.strictObject({ type: z.enum(['RoomCreated', 'RoomChanged', 'RoomRetired']), room }),
  z.strictObject({ type: z.enum(['FeedCreated', 'FeedRevoked']), feed }),
  floorEvent,
  screenEvent,
]);
export type DirectoryEvent = z.infer<typeof directoryEvent>;

/** How a partition took a change from the directory. `version` is the directory decision that sent it. */
export const configurationEvent = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('HotelConfigured'),
    hotelId: id,
    version: z.int(),
    ...hotelSettings.shape,
  }),
  z.strictObject({
    type: z.enum(['RoomConfigured', 'HallConfigured']),
    roomId: id,
    version: z.int(),
    settings: roomSettings,
  }),
  z.strictObject({ type: z.literal('RoomConfigurationDeclined'), roomId: id, version: z.int(), refusal }),
]);
export type ConfigurationEvent = z.infer<typeof configurationEvent>;

export const event = z.union([
  bookingEvent,
  seriesEvent,
  gatheringEvent,
  directoryEvent,
  configurationEvent,
  mailroomEvent,
  erasureEvent,
  visitEvent,
  faultEvent,
  sheetEvent,
]);
export type Event = z.infer<typeof event>;
