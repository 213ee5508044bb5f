import { randomInt } from 'node:crypto';
import { DETAILS, MAX_SEED, randomStays } from '../apps/cli/src/load/workload.js';
import type { Postgres } from './postgres.js';
import { percentile } from './timing.js';
import type { Measurement } from './workload.js';
import type { Pressure } from './wrk.js';

export const BATCH = 500;

// In the index's order, so that two batches cannot wait for each other. A row that clashes is left out, and the rest stand.
const BOOK_MANY = `
  WITH booked AS (
    INSERT INTO bookings (room, period, private, booked_by, title, customer_name, customer_phone, customer_id_number)
    SELECT room, tstzrange(to_timestamp(start), to_timestamp("end")), false, 'admin', $4, $5, $6, $7
    FROM unnest($1::int[], $2::float8[], $3::float8[]) AS stay (room, start, "end") ORDER BY room, start
    ON CONFLICT DO NOTHING
    RETURNING id, version, booked_by, room, period
  ), noted AS (
    INSERT INTO booking_history (booking_id, version, type, actor, room, period)
    SELECT id, version, 'booking.confirmed', booked_by, room, period FROM booked
  )
  SELECT count(*)::int AS booked, pg_notify('bookings', string_agg(id::text, ',')) FROM booked`;

/** What `roomlog load` asks for, straight into PostgreSQL. `callers` is the number of rows in flight. */
export async function measureBatches(
  postgres: Postgres,
  { callers, seconds }: Pick<Pressure, 'callers' | 'seconds'>,
  signal: AbortSignal,
): Promise<Measurement> {
  const rooms = (await postgres.query('SELECT number::text FROM rooms')) as { number: string }[];
  const nextStay = randomStays(
    rooms.map(({ number }) => number),
    randomInt(1, MAX_SEED),
  );
  const { title, customer } = DETAILS;
  const times: number[] = [];
  let booked = 0;
  const began = performance.now();

  async function insertUntilTheEnd(): Promise<void> {
    const client = await postgres.connect();
    await using _connection = { [Symbol.asyncDispose]: (): Promise<void> => client.end() };
    while (performance.now() - began < seconds * 1000) {
      signal.throwIfAborted();
      const stays = Array.from({ length: BATCH }, nextStay);
      const values = [
        stays.map(({ roomId }) => roomId),
        stays.map(({ start }) => start / 1000),
        stays.map(({ end }) => end / 1000),
        title,
        customer.name,
        customer.phone,
        customer.idNumber,
      ];
      const sent = performance.now();
      const { rows } = await client.query<{ booked: number }>({ name: 'many', text: BOOK_MANY, values });
      booked += rows[0]?.booked ?? 0;
      times.push(performance.now() - sent);
    }
  }

  await Promise.all(Array.from({ length: Math.ceil(callers / BATCH) }, insertUntilTheEnd));
  const elapsed = (performance.now() - began) / 1000;
  const sorted = times.toSorted((a, b) => a - b);
  return {
    bookingsPerSecond: booked / elapsed,
    decisionsPerSecond: (times.length * BATCH) / elapsed,
    p50: percentile(sorted, 0.5),
    p99: percentile(sorted, 0.99),
    others: {},
  };
}
