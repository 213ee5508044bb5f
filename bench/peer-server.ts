import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from '../test/kafka/broker.js';
import type { Postgres } from './postgres.js';
import { ROOT, startService } from './service.js';
import { ROOMS, type WithServer } from './workload.js';

export interface PeerSettings {
  readonly durable: boolean;
  readonly poolSize: number;
}

/** With the compiler and the settings that build Roomlog. */
export async function buildPeer(): Promise<void> {
  await promisify(execFile)(join(ROOT, 'node_modules/.bin/nest'), ['build', 'peer'], { cwd: ROOT });
}

export function peerServer(postgres: Postgres, { durable, poolSize }: PeerSettings): WithServer {
  return async (work) => {
    await using _database = await postgres.start(durable);
    const token = await fill(postgres);
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    await using _peer = await startService(process.execPath, ['dist/bench/peer/main.js', `${port}`, `${poolSize}`], {
      env: { ...process.env, ...postgres.environment },
      isReady: () => fetch(url, { method: 'HEAD' }).then(() => true),
    });
    return await work({ url, token, settle: () => postgres.query('VACUUM ANALYZE bookings, booking_history') });
  };
}

/** Makes empty tables, the rooms and a session, and gives the session's token. */
export async function fill(postgres: Postgres): Promise<string> {
  const token = randomBytes(32).toString('hex');
  await postgres.query(await readFile(new URL('peer/schema.sql', import.meta.url), 'utf8'));
  await postgres.query(
    `INSERT INTO rooms
     SELECT 1000 * dense_rank() OVER (ORDER BY "hotelId") + row_number() OVER (PARTITION BY "hotelId" ORDER BY id), id, "hotelId"
     FROM json_to_recordset($1) AS room (id text, "hotelId" text)`,
    [JSON.stringify(ROOMS)],
  );
  await postgres.query(
    "INSERT INTO sessions VALUES (sha256(convert_to($1, 'UTF8')), 'admin', 'Administrator', now() + '1 day')",
    [token],
  );
  return token;
}
