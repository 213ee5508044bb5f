import type { Hotel, RoomView } from '@roomlog/contracts';
import { useQueries } from '@tanstack/react-query';
import { readAll } from '../api/queries.js';
import { useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';

/** The hotels of an event, with their rooms. */
export interface Venues {
  readonly hotels: readonly Hotel[];
  readonly rooms: readonly RoomView[];
  /** With its hotel, where there are several. Empty while the rooms are being read. */
  readonly nameOf: (roomId: string) => string;
  /** An event needs a right at each of its hotels. */
  readonly allow: (permission: 'serve' | 'manage') => boolean;
}

export function useVenues(parts: readonly { hotelId: string }[]): Venues {
  const { may } = useUser();
  const hotels = useHotels().hotels.filter(({ id }) => parts.some(({ hotelId }) => hotelId === id));
  const lists = useQueries({ queries: hotels.map(({ id }) => readAll('GET /rooms', { query: { hotelId: id } })) });
  const rooms = lists.flatMap(({ data }) => data ?? []);
  const byId = new Map(rooms.map((room) => [room.id, room]));

  function nameOf(roomId: string): string {
    const room = byId.get(roomId);
    if (!room) return lists.some(({ isPending }) => isPending) ? '' : roomId;
    const hotel = hotels.length > 1 && hotels.find(({ id }) => id === room.hotelId);
    return hotel ? `${room.name}, ${hotel.name}` : room.name;
  }

  return { hotels, rooms, nameOf, allow: (permission) => hotels.every(({ id }) => may(permission, id)) };
}
