import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { z } from 'zod';
import {
  MEASURED_YEAR,
  type Measurement,
  ROOMS,
  ROOMS_IN_A_HOTEL,
  type Server,
  WARM_UP_YEAR,
  type Work,
} from './workload.js';

const run = promisify(execFile);
const SCRIPT = fileURLToPath(new URL('bookings.lua', import.meta.url));

const counts = z.object({ statuses: z.record(z.string(), z.number()) });
const summary = counts.extend({ microseconds: z.number(), p50: z.number(), p99: z.number(), socketErrors: z.number() });

const successOf = (work: Work): string => (work === 'move' ? '200' : '201');

export interface Pressure {
  readonly callers: number;
  readonly seconds: number;
  readonly work: Work;
}

async function wrk(
  server: Server,
  pressure: Pressure,
  year: number,
  limit: number,
  signal: AbortSignal,
): Promise<unknown> {
  const flags = ['-t1', `-c${pressure.callers}`, `-d${pressure.seconds}s`, '--timeout=15s', `--script=${SCRIPT}`];
  const scriptArgs = [server.token, randomInt(2 ** 31), ROOMS.length, year, limit, pressure.work].map(String);
  if (pressure.work === 'move') scriptArgs.push(`${ROOMS_IN_A_HOTEL}`, (await server.listBookings?.()) ?? '');
  const { stdout } = await run('wrk', [...flags, server.url, '--', ...scriptArgs], { signal });
  signal.throwIfAborted();
  return JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
}

/** By count and not by time, so that a fast server and a slow one begin a run with as many bookings. */
export async function warmUp(server: Server, bookings: number, work: Work, signal: AbortSignal): Promise<void> {
  if (work === 'subscribed') {
    const half = Math.ceil(bookings / 2);
    await warmUp(server, half, 'booking', signal);
    await server.subscribers?.subscribe();
    await warmUp(server, half, 'booking', signal);
    return server.subscribers?.caughtUp();
  }
  if (work === 'hall') await server.addHalls?.();
  if (work === 'move') await warmUp(server, bookings, 'booking', signal);
  const requests = work === 'series' ? Math.ceil(bookings / 10) : bookings;
  const { statuses } = counts.parse(
    await wrk(server, { callers: 256, seconds: 120, work }, WARM_UP_YEAR, requests, signal),
  );
  if ((statuses[successOf(work)] ?? 0) < requests / 2)
    throw new Error(`the warm-up was answered ${JSON.stringify(statuses)}`);
  await server.settle();
  // Or a run that waits for the disk would pay for what an earlier one left unwritten.
  await run('sync');
}

async function notifying({ subscribers }: Server, booked: number): Promise<Measurement['notified']> {
  if (!subscribers) return undefined;
  const began = performance.now();
  await subscribers.caughtUp();
  const catchUpSeconds = (performance.now() - began) / 1000;
  return { catchUpSeconds, perBooking: (await subscribers.countNotifications()) / booked };
}

export async function measureHttp(server: Server, pressure: Pressure, signal: AbortSignal): Promise<Measurement> {
  const result = summary.parse(await wrk(server, pressure, MEASURED_YEAR, 0, signal));
  const { [successOf(pressure.work)]: booked = 0, 409: clashed = 0, ...others } = result.statuses;
  const notified = pressure.work === 'subscribed' ? await notifying(server, booked) : undefined;
  // A booking's work is not done until its subscribers have been told.
  const seconds = result.microseconds / 1e6 + (notified?.catchUpSeconds ?? 0);
  return {
    notified,
    bookingsPerSecond: booked / seconds,
    decisionsPerSecond: (booked + clashed) / seconds,
    p50: result.p50 / 1000,
    p99: result.p99 / 1000,
    others: result.socketErrors > 0 ? { ...others, 'socket-error': result.socketErrors } : others,
  };
}
