import type { Room, RoomView } from '@roomlog/contracts';
import type { RoomAddresses } from '../mailbox/room-addresses.js';

export function viewOfRoom(
  { amenities = [], photos = [], assignedTo, ...room }: Room,
  addresses: RoomAddresses,
): RoomView {
  const assigned = assignedTo ? true : undefined;
  return { ...room, assigned, amenities, photos: photos.map(({ id }) => id), address: addresses.of(room) };
}
