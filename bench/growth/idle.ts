import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SiteClient } from '../../apps/cli/src/load/site-client.js';
import { freePort } from '../../test/kafka/broker.js';
import { createRooms, env, ROOMLOG } from '../roomlog-server.js';
import { scratchFolder } from '../scratch-folder.js';
import { startService } from '../service.js';

/** V8 shrinks its heap once, after about a minute of quiet. */
const SETTLE_SECONDS = 90;
const IDLE_SECONDS = 30;
const TICKS_A_SECOND = 100;

async function cpuSeconds(pid: number): Promise<number> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8');
  const [user = 0, system = 0] = stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 14).map(Number);
  return (user + system) / TICKS_A_SECOND;
}

/** Of a core, over all of a process's threads. */
async function percentUsed(pid: number, seconds: number, signal: AbortSignal): Promise<number> {
  const before = await cpuSeconds(pid);
  await sleep(1000 * seconds, undefined, { signal });
  return (100 * ((await cpuSeconds(pid)) - before)) / seconds;
}

/** Waits while a site still builds the indexes that trail its replica, which it begins after a few quiet seconds. */
export async function untilQuiet(pid: number, signal: AbortSignal): Promise<void> {
  while ((await percentUsed(pid, 4, signal)) > 5);
}

export async function idlePercents(pids: readonly number[], signal: AbortSignal): Promise<number[]> {
  await sleep(1000 * SETTLE_SECONDS, undefined, { signal });
  return Promise.all(pids.map((pid) => percentUsed(pid, IDLE_SECONDS, signal)));
}

/** Of a site, an aggregator and a relay, with the benchmark's rooms. */
export async function idleOnKafka(broker: string, signal: AbortSignal): Promise<number[]> {
  await using scratch = await scratchFolder();
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const kafka = ['--brokers', broker, '--prefix', `idle-${randomUUID().slice(0, 8)}-`];
  const run = (role: string, isReady: () => Promise<boolean>, ...flags: string[]): ReturnType<typeof startService> =>
    startService(process.execPath, [ROOMLOG, role, '--data', join(scratch.path, role), ...kafka, ...flags], {
      env,
      isReady,
    });
  // The site is ready only once the aggregator is.
  await using aggregator = await run('aggregator', () => Promise.resolve(true));
  await using site = await run(
    'site',
    async () => (await fetch(`${url}/health/ready`)).ok,
    '--port',
    `${port}`,
    '--name',
    'idle',
  );
  await using client = new SiteClient([url]);
  await client.signIn({ username: 'admin', password: env.ROOMLOG_ADMIN_PASSWORD });
  await createRooms(client);
  const relayPort = await freePort();
  const relayFlags = ['--upstream', url, '--port', `${relayPort}`, '--username', 'admin'];
  await using relay = await startService(process.execPath, [ROOMLOG, 'relay', ...relayFlags], {
    env: { ...env, ROOMLOG_PASSWORD: env.ROOMLOG_ADMIN_PASSWORD },
    isReady: async () => (await fetch(`http://127.0.0.1:${relayPort}/health/ready`)).ok,
  });
  return await idlePercents([site.pid, aggregator.pid, relay.pid], signal);
}
