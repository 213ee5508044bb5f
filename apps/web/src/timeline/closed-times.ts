import type { ClosedTime, RoomView } from '@roomlog/contracts';
import { useQueries } from '@tanstack/react-query';
import { read } from '../api/queries.js';
import { inGroups, MOST_ROOMS, useBoard } from './board.js';

export const keyOfClosed = ({ start, end, name }: ClosedTime): string => [start, end, name].join();

/** When each room is closed in the range on show. A hall has its own opening hours, and its sections' closures too. */
export function useClosedTimes(rooms: readonly RoomView[]): (room: RoomView) => ClosedTime[] {
  const { from, to } = useBoard().range;
  const ids = [...new Set(rooms.flatMap(({ id, sections = [] }) => [id, ...sections]))];
  const all = useQueries({
    queries: inGroups(ids, MOST_ROOMS).map((group) =>
      read('GET /availability/closed', { query: { roomIds: group.join(), from, to } }),
    ),
  }).flatMap(({ data }) => data?.items ?? []);
  return ({ id, sections = [] }) => {
    const closed = all.filter(({ roomId, name }) => roomId === id || (name !== undefined && sections.includes(roomId)));
    // The hotel's closures come once for each section.
    return [...new Map(closed.map((each) => [keyOfClosed(each), { ...each, roomId: id }])).values()];
  };
}
