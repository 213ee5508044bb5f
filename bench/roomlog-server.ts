import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { BookingView } from '@roomlog/contracts';
import type { LoadReport } from '../apps/cli/src/load/report.js';
import { SiteClient } from '../apps/cli/src/load/site-client.js';
import { freePort } from '../test/kafka/broker.js';
import { scratchFolder } from './scratch-folder.js';
import { ROOT, startService } from './service.js';
import { subscribersAt } from './subscribers.js';
import { type Measurement, ROOM_TYPE, ROOMS, type Server, TIME_ZONE, type WithServer } from './workload.js';
import type { Pressure } from './wrk.js';

export const ROOMLOG = 'dist/apps/cli/main.js';

const password = randomUUID();

/** The caller's own ROOMLOG_* variables could point a run at a real log. */
export const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('ROOMLOG_'))),
  ROOMLOG_ADMIN_PASSWORD: password,
};

/** Gives what it printed. */
export async function runNode(args: string[], signal: AbortSignal): Promise<string> {
  return (await promisify(execFile)(process.execPath, args, { cwd: ROOT, env, signal })).stdout;
}

export interface RoomlogSettings {
  readonly nodeFlags: readonly string[];
  /** Without it, the embedded log. */
  readonly kafka?: { readonly broker: string; readonly durable: boolean };
}

export interface RoomlogServer extends Server {
  /** What another command needs to find this server's topics. */
  readonly kafkaFlags: readonly string[];
}

export function roomlogServer({ nodeFlags, kafka }: RoomlogSettings): WithServer<RoomlogServer> {
  return async (work, rooms) => {
    await using data = await scratchFolder();
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const kafkaFlags = kafka ? ['--brokers', kafka.broker, '--prefix', `bench-${randomUUID().slice(0, 8)}-`] : [];
    const flags = ['--data', data.path, '--port', `${port}`, '--metrics-port', '0', ...kafkaFlags];
    if (kafka?.durable === false) flags.push('--no-fsync');
    await using _roomlog = await startService(process.execPath, [...nodeFlags, ROOMLOG, 'start', ...flags], {
      env,
      isReady: async () => (await fetch(`${url}/health/ready`, { method: 'HEAD' })).ok,
    });

    await using site = new SiteClient([url]);
    const { token } = await site.signIn({ username: 'admin', password });
    await createRooms(site, rooms);
    return await work({
      url,
      token,
      kafkaFlags,
      subscribers: subscribersAt(site, password),
      settle: () => site.synchronise(),
      addHalls: () => addHalls(site),
      listBookings: () => listBookings(site, join(data.path, 'bookings.txt')),
    });
  };
}

export async function createRooms(site: SiteClient, rooms = ROOMS): Promise<void> {
  const hotelIds = [...new Set(rooms.map(({ hotelId }) => hotelId))];
  await site.call('POST', '/room-types', { id: ROOM_TYPE, name: 'Meeting room' });
  await Promise.all(hotelIds.map((id) => site.call('POST', '/hotels', { id, name: id, timeZone: TIME_ZONE })));
  await Promise.all(rooms.map((room) => site.call('POST', '/rooms', room)));
}

async function addHalls(site: SiteClient): Promise<void> {
  await Promise.all(
    ROOMS.map(async (room) => {
      const others = [`${room.id}-b`, `${room.id}-c`];
      for (const id of others) await site.call('POST', '/rooms', { ...room, id });
      await site.call('POST', '/rooms', {
        ...room,
        id: room.id.replace('room', 'hall'),
        sections: [room.id, ...others],
      });
    }),
  );
}

async function listBookings(site: SiteClient, file: string): Promise<string> {
  const lines: string[] = [];
  for await (const page of site.pages<BookingView>('/bookings', {}))
    lines.push(...page.map(({ id, roomId }) => `${id} ${roomId}\n`));
  await writeFile(file, lines.join(''));
  return file;
}

/** `callers` is the number of commands in flight. It rejects if the check that follows the load fails. */
export async function measureProducers(
  server: RoomlogServer,
  { callers, seconds }: Pressure,
  signal: AbortSignal,
): Promise<Measurement> {
  const flags = Object.entries({ url: server.url, rooms: ROOMS.length, callers, seconds }).map(
    ([name, value]) => `--${name}=${value}`,
  );
  const args = [ROOMLOG, 'load', '--json', ...flags, ...server.kafkaFlags];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: ROOT,
    env,
    signal,
    killSignal: 'SIGKILL',
  });
  const report = JSON.parse(stdout) as LoadReport;
  // The site is part of the system, so the time that it needs to catch up counts.
  const elapsed = report.seconds + report.catchUpSeconds;
  return {
    bookingsPerSecond: report.bookings / elapsed,
    decisionsPerSecond: report.decisions / elapsed,
    p50: report.latencyMilliseconds.p50,
    p99: report.latencyMilliseconds.p99,
    others: report.others,
  };
}
