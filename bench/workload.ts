import type { Room } from '@roomlog/contracts';

export const ROOMS_IN_A_HOTEL = 50;

/** It has one offset all year, which bookings.lua writes into each time. */
export const TIME_ZONE = 'Asia/Singapore';
export const ROOM_TYPE = 'meeting';

export type Rooms = readonly Omit<Room, 'retired'>[];

/** bookings.lua builds the same ids. */
const MANY_ROOMS: Rooms = Array.from({ length: 10_000 }, (_, index) => ({
  id: `room-${String(index).padStart(4, '0')}`,
  hotelId: `hotel-${Math.floor(index / ROOMS_IN_A_HOTEL)}`,
  name: `Room ${index}`,
  typeId: ROOM_TYPE,
  capacity: 12,
}));
export const ROOMS: Rooms = MANY_ROOMS.slice(0, 1000);

export const roomsFor = (work: Work): Rooms => (work === 'many-rooms' ? MANY_ROOMS : ROOMS);

/** A warm-up books another year, so that it takes no slot from the run. */
export const WARM_UP_YEAR = new Date().getUTCFullYear() + 2;
export const MEASURED_YEAR = WARM_UP_YEAR + 1;

/** What each request asks for. bookings.lua builds it. `subscribed` is a booking that subscribers may hear of, and `week` one in the days that `mix` reads. */
export type Work =
  | 'booking'
  | 'subscribed'
  | 'series'
  | 'hall'
  | 'move'
  | 'hot-room'
  | 'refused'
  | 'many-rooms'
  | 'schedules'
  | 'week'
  | 'mix'
  | 'search';

/** A server that has the rooms and no bookings. */
export interface Server extends Partial<AcrossRooms> {
  readonly url: string;
  readonly token: string;
  readonly subscribers?: Subscribers;
  /** Finishes whatever the requests so far have left to do. */
  settle(): Promise<unknown>;
}

/** What only Roomlog's side has to offer. */
export interface AcrossRooms {
  /** Makes each room a section of a hall of three, so that there are as many halls to book as there were rooms. */
  addHalls(): Promise<void>;
  /** Gives the name of a file with a line for each booking: its id and its room's. */
  listBookings(): Promise<string>;
}

export interface Subscribers {
  /** Some follow bookings, so there must be some. */
  subscribe(): Promise<void>;
  /** Resolves once the inboxes have everything about the bookings so far. */
  caughtUp(): Promise<void>;
  /** Those about the measured year. */
  countNotifications(): Promise<number>;
}

/** Starts a server afresh, lends it to `work`, and stops it. */
export type WithServer<Lent extends Server = Server> = <Result>(
  work: (server: Lent) => Promise<Result>,
  rooms?: Rooms,
) => Promise<Result>;

export interface Measurement {
  readonly bookingsPerSecond: number;
  /** With the reads that were answered, where the work has any. */
  readonly decisionsPerSecond: number;
  /** In milliseconds. */
  readonly p50: number;
  readonly p99: number;
  readonly notified?: { readonly perBooking: number; readonly catchUpSeconds: number };
  /** Requests that ended in anything but a booking or a clash, by kind. */
  readonly others: Readonly<Record<string, number>>;
}
