import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { RoomView } from '@roomlog/contracts';
import { freePort } from '../test/kafka/broker.js';
import type { Postgres } from './postgres.js';
import { ROOT, startService } from './service.js';
import { ROOMS, type Server, type WithServer } from './workload.js';

export interface PeerSettings {
  readonly durable: boolean;
  readonly poolSize: number;
}

/** With the compiler and the settings that build Roomlog. */
export async function buildPeer(): Promise<void> {
  await promisify(execFile)(join(ROOT, 'node_modules/.bin/nest'), ['build', 'peer'], { cwd: ROOT });
}

export function peerServer(postgres: Postgres, { durable, poolSize }: PeerSettings): WithServer {
  return async (work, rooms) => {
    await using _database = await postgres.start(durable);
    await fill(postgres, rooms);
    return await servePeer(postgres, poolSize, work);
  };
}

/** On what the running database holds. */
export async function servePeer<Result>(
  postgres: Postgres,
  poolSize: number,
  work: (server: Server) => Promise<Result>,
): Promise<Result> {
  const token = randomBytes(32).toString('hex');
  await postgres.query(
    "INSERT INTO sessions VALUES (sha256(convert_to($1, 'UTF8')), 'admin', 'Administrator', now() + '1 day')",
    [token],
  );
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  await using _peer = await startService(process.execPath, ['dist/bench/peer/main.js', `${port}`, `${poolSize}`], {
    // Planning a read anew would cost as much as running it.
    env: { ...process.env, ...postgres.environment, PGOPTIONS: '-c plan_cache_mode=force_generic_plan' },
    isReady: () => fetch(url, { method: 'HEAD' }).then(() => true),
  });
  return await work({ url, token, settle: () => postgres.query('VACUUM ANALYZE bookings, booking_history, rooms') });
}

/** Makes empty tables, and the rooms. */
export async function fill(postgres: Postgres, rooms = ROOMS): Promise<void> {
  await postgres.query(await readFile(new URL('peer/schema.sql', import.meta.url), 'utf8'));
  const withViews = rooms.map((room) => ({
    ...room,
    view: JSON.stringify({ ...room, retired: false, amenities: [], photos: [] } satisfies RoomView),
  }));
  await postgres.query(
    `INSERT INTO rooms
     SELECT 1000 * dense_rank() OVER (ORDER BY "hotelId") + row_number() OVER (PARTITION BY "hotelId" ORDER BY id), room.*
     FROM json_to_recordset($1) AS room (id text, "hotelId" text, "typeId" text, capacity integer, view text) ORDER BY id`,
    [JSON.stringify(withViews)],
  );
}
