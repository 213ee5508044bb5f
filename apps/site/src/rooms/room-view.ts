import type { Room, RoomView } from '@roomlog/contracts';
import type { RoomAddresses } from '../mailbox/room-addresses.js';

export function viewOfRoom({ amenities = [], photos = [], ...room }: Room, addresses: RoomAddresses): RoomView {
  return { ...room, amenities, photos: photos.map(({ id }) => id), address: addresses.of(room) };
}
