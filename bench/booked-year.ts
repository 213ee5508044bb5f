import { DETAILS } from '../apps/cli/src/load/workload.js';
import { meetingAt, OPENING_HOURS } from './booked-year/meetings.js';
import { furnish, makeReplica, type Start } from './history/long-log.js';
import { fill } from './peer-server.js';
import type { Postgres } from './postgres.js';
import { runNode } from './roomlog-server.js';
import type { Rig } from './sides.js';
import { openDesk, type Desk } from './timeline/desk.js';
import { ROOMS } from './workload.js';

const ROWS_AT_ONCE = 50_000;

export const openYear = (folder: string): Promise<Desk> => openDesk(folder, '--backups', '0', '--metrics-port', '0');

async function bookInRoomlog(folder: string, count: number, signal: AbortSignal): Promise<void> {
  const start = await furnish(folder);
  await keepOpeningHours(start);
  await runNode(['--import', 'tsx', 'bench/booked-year/book-process.ts', JSON.stringify([start, count])], signal);
  await makeReplica(start, signal);
}

async function keepOpeningHours({ folder }: Start): Promise<void> {
  await using desk = await openYear(folder);
  for (const id of new Set(ROOMS.map(({ hotelId }) => hotelId)))
    await desk.site.call('PATCH', `/hotels/${id}`, { policy: { openingHours: OPENING_HOURS } });
}

/** Its tables have no place for head counts or opening hours. A cancelled booking is written so, and leaves no dead row. */
async function bookInPeer(postgres: Postgres, count: number, signal: AbortSignal): Promise<void> {
  await fill(postgres);
  const { title, customer } = DETAILS;
  for (let first = 0; first < count; first += ROWS_AT_ONCE) {
    signal.throwIfAborted();
    const meetings = Array.from({ length: Math.min(ROWS_AT_ONCE, count - first) }, (_, n) => meetingAt(first + n));
    await postgres.query(
      `INSERT INTO bookings (room, period, status, private, booked_by, title, customer_name, customer_phone, customer_id_number)
       SELECT number, tstzrange(to_timestamp(start / 1000), to_timestamp("end" / 1000)),
         CASE WHEN "isCancelled" THEN 'cancelled' ELSE 'confirmed' END, false, 'admin', $2, $3, $4, $5
       FROM json_to_recordset($1) AS meeting ("roomId" text, start bigint, "end" bigint, "isCancelled" boolean)
       JOIN rooms ON id = "roomId"`,
      [JSON.stringify(meetings), title, customer.name, customer.phone, customer.idNumber],
    );
  }
  await postgres.query('VACUUM (FREEZE, ANALYZE)');
  await postgres.query('CHECKPOINT');
}

/** Puts the first `count` of the year's meetings in a new data folder, for `openYear`, and in the running PostgreSQL. */
export async function bookYear(
  { postgres, signal }: Pick<Rig, 'postgres' | 'signal'>,
  folder: string,
  count: number,
): Promise<void> {
  // Both must have ended before the folder is removed.
  const sides = await Promise.allSettled([bookInRoomlog(folder, count, signal), bookInPeer(postgres, count, signal)]);
  for (const side of sides) if (side.status === 'rejected') throw side.reason;
}
