import { availableParallelism } from 'node:os';
import type { Client } from 'pg';
import { YEAR } from '../booked-year/meetings.js';
import { TIME_ZONE } from '../workload.js';

const [FROM, TO] = [YEAR.start, YEAR.end].map((instant) => `timestamptz '${new Date(instant).toISOString()}'`);
const [START, END] = [`greatest(lower(period), ${FROM})`, `least(upper(period), ${TO})`];
const BOOKED = `bookings WHERE status = 'confirmed' AND period && tstzrange(${FROM}, ${TO})`;

/** The least that analytics could ask: no opening hours, counts, seats or lead times. */
export const BY_ROOM = `
  SELECT id AS key, date_part('epoch', time) / 60 AS minutes
  FROM (SELECT room, sum(${END} - ${START}) AS time FROM ${BOOKED} GROUP BY room) AS booked
  JOIN rooms ON number = room`;

/** Bookings with the same times are counted first, so that few are left to cut into hours. */
export const WITH_HEAT_MAP = `${BY_ROOM} UNION ALL
  SELECT to_char(hour AT TIME ZONE '${TIME_ZONE}', 'dy FMHH24'), sum(minutes)
  FROM (
    SELECT hour, sum(times * date_part('epoch', least(ends, hour + '1 hour') - greatest(starts, hour))) / 60 AS minutes
    FROM (SELECT ${START} AS starts, ${END} AS ends, count(*) AS times FROM ${BOOKED} GROUP BY 1, 2) AS alike,
      generate_series(date_trunc('hour', starts), ends - interval '1 ms', '1 hour') AS hour
    GROUP BY hour
  ) AS hours GROUP BY 1`;

/** Every core, and memory enough to group in. */
export async function tune(peer: Client): Promise<void> {
  await peer.query(`SET max_parallel_workers_per_gather = ${availableParallelism()}; SET work_mem = '256MB'`);
}

export async function minutesOf(peer: Client, query: string): Promise<Map<string, number>> {
  const { rows } = await peer.query<{ key: string; minutes: number }>(query);
  return new Map(rows.map(({ key, minutes }) => [key, minutes]));
}
