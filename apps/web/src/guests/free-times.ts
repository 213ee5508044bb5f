import type { FreeTimes, FreeTimesQuery, PublicRoom } from '@roomlog/contracts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { askHotel } from './client.js';

export type Stretch = FreeTimes['free'][number];

const MINUTE = 60_000;
const STEP = 15 * MINUTE;
const USUAL_LENGTH = 120 * MINUTE;
const USUAL_START = '09:00';

export function useFreeTimes(id: string, query: FreeTimesQuery): UseQueryResult<Map<string, Stretch[]>> {
  return useQuery({
    queryKey: ['free-times', id, query],
    async queryFn() {
      const { items } = await askHotel('GET /public/hotels/{id}/free-times', { id, query });
      return new Map(items.map(({ roomId, free }) => [roomId, free]));
    },
  });
}

export const mostSeatsIn = ({ capacity, layouts }: PublicRoom): number =>
  Math.max(capacity, ...layouts.map((layout) => layout.capacity));

function steps(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, Math.floor((last - first) / STEP) + 1) }, (_, index) => first + index * STEP);
}

const shortestIn = ({ shortestMinutes = 1 }: PublicRoom): number => Math.ceil((shortestMinutes * MINUTE) / STEP) * STEP;

// These are instants, as one time on the clock can happen twice.

export function startsWithin(free: readonly Stretch[], room: PublicRoom): number[] {
  return free.flatMap(({ start, end }) => steps(Date.parse(start), Date.parse(end) - shortestIn(room)));
}

export function endsAfter(start: number, free: readonly Stretch[], room: PublicRoom): number[] {
  const around = free.find((each) => Date.parse(each.start) <= start && start < Date.parse(each.end));
  const longest = (room.longestMinutes ?? Infinity) * MINUTE;
  return around ? steps(start + shortestIn(room), Math.min(Date.parse(around.end), start + longest)) : [];
}

/** As near to a length as the room allows. */
export function endNear(start: number, ends: readonly number[], length = USUAL_LENGTH): number {
  return ends.findLast((end) => end <= start + length) ?? ends[0] ?? 0;
}

/** A room that is free from midnight is hardly wanted from then. */
export function likelyStartIn(stretch: Stretch, room: PublicRoom): number {
  const morning = Date.parse(stretch.start.replace(/T\d\d:\d\d/, `T${USUAL_START}`));
  return startsWithin([stretch], room).includes(morning) ? morning : Date.parse(stretch.start);
}
