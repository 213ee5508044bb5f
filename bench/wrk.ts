import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { z } from 'zod';
import {
  MEASURED_YEAR,
  type Measurement,
  roomsFor,
  ROOMS_IN_A_HOTEL,
  type Server,
  WARM_UP_YEAR,
  type Work,
} from './workload.js';

const run = promisify(execFile);
const SCRIPT = fileURLToPath(new URL('bookings.lua', import.meta.url));

const counts = z.object({ statuses: z.record(z.string(), z.number()) });
const summary = counts.extend({ microseconds: z.number(), p50: z.number(), p99: z.number(), socketErrors: z.number() });

/** The statuses that count: those of a booking that was made, and those of any other answer to what was asked. */
function statusesOf(work: Work): { booked: string; answered: string[] } {
  if (work === 'move') return { booked: '200', answered: ['200', '409'] };
  return { booked: '201', answered: work === 'mix' || work === 'search' ? ['200', '201', '409'] : ['201', '409'] };
}

const total = (statuses: Record<string, number>, which: readonly string[]): number =>
  which.reduce((sum, status) => sum + (statuses[status] ?? 0), 0);

export interface Pressure {
  readonly callers: number;
  readonly seconds: number;
  readonly work: Work;
  /** For schedules, the file that lists them. */
  readonly sittings?: string;
}

const PLAIN = { work: 'booking' } as const;

async function wrk(
  server: Server,
  pressure: Pressure,
  year: number,
  limit: number,
  signal: AbortSignal,
): Promise<unknown> {
  const flags = ['-t1', `-c${pressure.callers}`, `-d${pressure.seconds}s`, '--timeout=15s', `--script=${SCRIPT}`];
  const { work, sittings = '' } = pressure;
  const file = work === 'move' ? await server.listBookings?.() : sittings;
  const scriptArgs = [
    server.token,
    randomInt(2 ** 31),
    roomsFor(work).length,
    year,
    limit,
    work,
    ROOMS_IN_A_HOTEL,
    file,
  ].map(String);
  const { stdout } = await run('wrk', [...flags, server.url, '--', ...scriptArgs], { signal });
  signal.throwIfAborted();
  return JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
}

/** By count and not by time, so that a fast server and a slow one begin a run with as many bookings. */
export async function warmUp(
  server: Server,
  bookings: number,
  kind: Pick<Pressure, 'work' | 'sittings'>,
  signal: AbortSignal,
): Promise<void> {
  const { work } = kind;
  if (work === 'subscribed') {
    const half = Math.ceil(bookings / 2);
    await warmUp(server, half, PLAIN, signal);
    await server.subscribers?.subscribe();
    await warmUp(server, half, PLAIN, signal);
    return server.subscribers?.caughtUp();
  }
  if (work === 'hall') await server.addHalls?.();
  if (work === 'move') await warmUp(server, bookings, PLAIN, signal);
  if (work === 'mix') await wrk(server, { work: 'week', callers: 256, seconds: 120 }, MEASURED_YEAR, bookings, signal);
  const requests = Math.ceil(bookings / (work === 'series' ? 10 : work === 'search' ? 4 : 1));
  // Reads should find bookings.
  const year = work === 'search' || work === 'mix' ? MEASURED_YEAR : WARM_UP_YEAR;
  // The first settling is a new kind of request, at which V8 throws away much of what it has compiled.
  for (const share of [0.2, 0.8]) {
    const count = Math.ceil(share * requests);
    const { statuses } = counts.parse(await wrk(server, { ...kind, callers: 256, seconds: 120 }, year, count, signal));
    if (total(statuses, statusesOf(work).answered) < count / 2)
      throw new Error(`the warm-up was answered ${JSON.stringify(statuses)}`);
    await server.settle();
  }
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
  const counted = statusesOf(pressure.work);
  const booked = result.statuses[counted.booked] ?? 0;
  const others = Object.fromEntries(
    Object.entries(result.statuses).filter(([status]) => !counted.answered.includes(status)),
  );
  const notified = pressure.work === 'subscribed' ? await notifying(server, booked) : undefined;
  // A booking's work is not done until its subscribers have been told.
  const seconds = result.microseconds / 1e6 + (notified?.catchUpSeconds ?? 0);
  return {
    notified,
    bookingsPerSecond: booked / seconds,
    decisionsPerSecond: total(result.statuses, counted.answered) / seconds,
    p50: result.p50 / 1000,
    p99: result.p99 / 1000,
    others: result.socketErrors > 0 ? { ...others, 'socket-error': result.socketErrors } : others,
  };
}
