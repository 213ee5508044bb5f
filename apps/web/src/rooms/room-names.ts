import { useQuery } from '@tanstack/react-query';
import { readAll } from '../api/queries.js';

/** Names a hotel's room by its id. The name is empty while the rooms are being read. */
export function useRoomNames(hotelId: string | undefined): (roomId: string) => string {
  const { data: rooms } = useQuery({
    ...readAll('GET /rooms', { query: { hotelId, desks: 'true' } }),
    enabled: hotelId !== undefined,
  });
  return (roomId) => (rooms ? (rooms.find(({ id }) => id === roomId)?.name ?? roomId) : '');
}
