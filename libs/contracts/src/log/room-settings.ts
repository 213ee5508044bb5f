import type { z } from 'zod';
import { hotel, room } from '../directory.js';

/** What a partition needs to know of a room, to decide for it. */
export const roomSettings = room.pick({
  hotelId: true,
  capacity: true,
  retired: true,
  setupMinutes: true,
  teardownMinutes: true,
  layouts: true,
  policy: true,
  sections: true,
  desk: true,
  assignedTo: true,
});
export type RoomSettings = z.infer<typeof roomSettings>;

export const hotelSettings = hotel.pick({ timeZone: true, policy: true, equipment: true });
export type HotelSettings = z.infer<typeof hotelSettings>;
