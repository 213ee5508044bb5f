import type { Hotel, HotelChanges, Room, RoomChanges } from '@roomlog/contracts';
import { changePolicy } from '../policy/policy.js';

export function changedHotel(hotel: Hotel, { policy, site = hotel.site, ...changes }: HotelChanges): Hotel {
  return { ...hotel, ...changes, policy: changePolicy(hotel.policy, policy), site: site ?? undefined };
}

export function changedRoom(room: Room, { policy, assignedTo = room.assignedTo, ...changes }: RoomChanges): Room {
  return { ...room, ...changes, policy: changePolicy(room.policy, policy), assignedTo: assignedTo ?? undefined };
}
