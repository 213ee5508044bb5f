import { partitioner, type Log } from '@roomlog/log';
import { DETAILS, HOUR } from '../../apps/cli/src/load/workload.js';
import { send, withAggregator } from '../history/decide-here.js';
import { ROOM_TYPE, ROOMS, TIME_ZONE } from '../workload.js';
import { openDesk, type Desk } from './desk.js';

export const LARGE_HOTEL = 'large';

/** When each room's bookings start: about as many a day as in the sample chain's busiest rooms. */
const HOURS = [9, 11, 14, 16];

/** Starts a Roomlog whose one hotel has all the rooms, and at least that many bookings around a day. */
export async function openLargeHotel(folder: string, bookings: number, day: string): Promise<Desk> {
  const rounds = Math.ceil(bookings / ROOMS.length);
  const firstDay = Date.parse(`${day}T00:00+08:00`) - Math.floor(rounds / HOURS.length / 2) * 24 * HOUR;
  const starts = Array.from(
    { length: rounds },
    (_, round) => firstDay + (Math.floor(round / HOURS.length) * 24 + (HOURS[round % HOURS.length] ?? 0)) * HOUR,
  );
  const actor = await createRooms(folder);
  await withAggregator(folder, (log) =>
    Promise.all(Array.from({ length: log.partitions }, (_, partition) => fill(log, partition, actor, starts))),
  );
  return openDesk(folder);
}

/** Gives the admin's id. */
async function createRooms(folder: string): Promise<string> {
  await using desk = await openDesk(folder);
  await desk.site.call('POST', '/room-types', { id: ROOM_TYPE, name: 'Meeting room' });
  await desk.site.call('POST', '/hotels', { id: LARGE_HOTEL, name: 'Large hotel', timeZone: TIME_ZONE });
  await Promise.all(ROOMS.map((room) => desk.site.call('POST', '/rooms', { ...room, hotelId: LARGE_HOTEL })));
  return desk.adminId;
}

/** Books a partition's rooms at each of the times. */
function fill(log: Log, partition: number, actor: string, starts: number[]): Promise<void> {
  const partitionOf = partitioner(log.partitions);
  const rooms = ROOMS.filter(({ id }) => partitionOf(id) === partition);
  let sent = 0;
  return send(log, partition, actor, {
    count: rooms.length * starts.length,
    next() {
      const roomId = rooms[sent % rooms.length]?.id ?? '';
      const start = starts[Math.floor(sent++ / rooms.length)] ?? 0;
      const request = { type: 'BookRoom', roomId, start, end: start + 1.5 * HOUR, mayBackdate: true } as const;
      return { key: roomId, request, personal: DETAILS };
    },
    saw({ outcome }) {
      if (outcome.status !== 'accepted') throw new Error(`a booking was not accepted: ${JSON.stringify(outcome)}`);
    },
  });
}
