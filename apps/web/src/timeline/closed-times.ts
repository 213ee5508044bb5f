import type { ClosedTime, RoomView } from '@roomlog/contracts';
import { useQueries } from '@tanstack/react-query';
import { read } from '../api/queries.js';
import { inGroups, MOST_ROOMS, useBoard } from './board.js';

export const keyOfClosed = ({ start, end, name }: ClosedTime): string => [start, end, name].join();

/** When each room is closed in the range on show. */
export function useClosedTimes(rooms: readonly RoomView[]): (room: RoomView) => ClosedTime[] {
  const { from, to } = useBoard().range;
  const all = useQueries({
    queries: inGroups(rooms, MOST_ROOMS).map((group) =>
      read('GET /availability/closed', { query: { roomIds: group.map(({ id }) => id).join(), from, to } }),
    ),
  }).flatMap(({ data }) => data?.items ?? []);
  return ({ id }) => all.filter(({ roomId }) => roomId === id);
}
