import type { Room } from '@roomlog/contracts';

/** Through upper case, so that "ß" and "SS" agree. */
const keyOf = (amenity: string): string => amenity.trim().normalize().toUpperCase().toLowerCase();

/** Keeps the first spelling of each amenity. */
export function withoutRepeats(room: Room): Room {
  if (!room.amenities) return room;
  const keys = room.amenities.map(keyOf);
  return { ...room, amenities: room.amenities.filter((amenity, index) => keys.indexOf(keyOf(amenity)) === index) };
}

/** A test of whether a room has all of them. */
export function withAmenities(wanted: readonly string[]): (room: Room) => boolean {
  const keys = [...new Set(wanted.map(keyOf))].filter(Boolean);
  return ({ amenities = [] }) => keys.every((key) => amenities.some((amenity) => keyOf(amenity) === key));
}
