import type { Booking, Relocations, Room } from '@roomlog/contracts';
import { withAmenities } from '@roomlog/domain';

/** The part of being comparable that a site must check, as partitions know no amenities. */
export const isEquippedLike = ({ amenities = [] }: Room): ((room: Room) => boolean) => withAmenities(amenities);

/** It is named by its home, which stays the same when it moves, so that a retry is the same request. */
export function moveOf({ id, home, roomId }: Booking, ifVersion: number, toRoomId: string): Relocations[number] {
  return { bookingId: id, roomId: home ?? roomId, ifVersion, toRoomId };
}
