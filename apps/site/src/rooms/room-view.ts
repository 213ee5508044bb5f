import type { Room, RoomView } from '@roomlog/contracts';

export function viewOfRoom({ amenities = [], photos = [], ...room }: Room): RoomView {
  return { ...room, amenities, photos: photos.map(({ id }) => id) };
}
