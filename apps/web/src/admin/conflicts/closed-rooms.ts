import type { Conflict } from '@roomlog/contracts';
import { later } from '../../timeline/period.js';

/** A room to empty, from the first to the last of the `count` bookings that one closure touches there. */
export interface ClosedRoom extends Pick<Conflict, 'hotelId' | 'roomId' | 'start' | 'end'> {
  readonly count: number;
}

/** The conflicts come in the order of their starts. */
export function closedRoomsAmong(conflicts: readonly Conflict[]): ClosedRoom[] {
  const closedRooms = new Map<string, ClosedRoom>();
  for (const { id, hotelId, roomId, start, end, sections, obstacle } of conflicts) {
    if (obstacle.code !== 'closed') continue;
    // The detail names the closure and its dates. Between a hall's bookings, its open sections may have their own.
    const key = sections ? id : [roomId, obstacle.detail].join();
    const known = closedRooms.get(key) ?? { hotelId, roomId, start, end, count: 0 };
    closedRooms.set(key, { ...known, end: later(known.end, end), count: known.count + 1 });
  }
  return [...closedRooms.values()];
}
