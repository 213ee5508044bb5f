import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Pool } from 'undici';
import { MEASURED_YEAR, ROOMS, type Server } from './workload.js';
import { atRate, percentile } from './timing.js';

export const STREAMS = 10_000;
export const BOOKINGS_PER_SECOND = 50;
export const WARM_UP_BOOKINGS = 3000;
export const STREAMS_OF_A_ROOM = STREAMS / ROOMS.length;

const OPENING_AT_ONCE = 100;
const WARMING_AT_ONCE = 4;
const PATIENCE = 30_000;
const HOUR = 3_600_000;

export interface StreamFigures {
  readonly megabytes: number;
  /** From a booking's request to each of its notifications, in milliseconds. */
  readonly p50: number;
  readonly p99: number;
}

const roomOf = (n: number): string => ROOMS[n % ROOMS.length]?.id ?? '';

async function inParallel(count: number, atOnce: number, work: (n: number) => Promise<void>): Promise<void> {
  let next = 0;
  const worker = async (): Promise<void> => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
}

async function openStream({ url, token }: Server, n: number): Promise<IncomingMessage> {
  const headers = { authorization: `Bearer ${token}` };
  const request = get(`${url}/api/v1/stream?roomId=${roomOf(n)}`, { headers, agent: false });
  const [stream] = (await once(request, 'response')) as [IncomingMessage];
  stream.on('error', () => {});
  if (stream.statusCode === 200) return stream;
  stream.destroy();
  throw new Error(`a stream was answered ${stream.statusCode}`);
}

/** With a stream open on each room. It rejects if the server has ended any. */
export async function amidStreams<Result>(server: Server, work: () => Promise<Result>): Promise<Result> {
  const streams: IncomingMessage[] = [];
  try {
    await inParallel(
      ROOMS.length,
      OPENING_AT_ONCE,
      async (n) => void streams.push((await openStream(server, n)).resume()),
    );
    const result = await work();
    if (streams.some(({ destroyed }) => destroyed)) throw new Error('a stream was ended');
    return result;
  } finally {
    for (const stream of streams) stream.destroy();
  }
}

/** It rejects unless every stream hears of every booking of its room. */
export async function measureStreams(server: Server, seconds: number, signal: AbortSignal): Promise<StreamFigures> {
  const headers = { authorization: `Bearer ${server.token}`, 'content-type': 'application/json' };
  const [askedAt, delays]: [number[], number[]] = [[], []];
  const streams: IncomingMessage[] = [];
  const desk = new Pool(server.url);

  async function open(n: number): Promise<void> {
    signal.throwIfAborted();
    const stream = await openStream(server, n);
    streams.push(stream);
    let unfinished = '';
    stream.setEncoding('utf8').on('data', (text: string) => {
      const frames = (unfinished + text).split('\n\n');
      unfinished = frames.pop() ?? '';
      for (const [, number] of frames.join().matchAll(/"title":"Meeting (\d+)"/g))
        delays.push(performance.now() - (askedAt[Number(number)] ?? NaN));
    });
  }

  async function book(n: number): Promise<void> {
    const start = Date.UTC(MEASURED_YEAR, 0) + Math.floor(n / ROOMS.length) * HOUR;
    const booking = { roomId: roomOf(n), start: new Date(start), end: new Date(start + HOUR), title: `Meeting ${n}` };
    const body = JSON.stringify(booking);
    askedAt[n] = performance.now();
    const answer = await desk.request({ method: 'POST', path: '/api/v1/bookings', headers, body, signal });
    const text = await answer.body.text();
    if (answer.statusCode !== 201) throw new Error(`a booking was answered ${answer.statusCode}: ${text}`);
  }

  async function hearAllOf(bookings: number): Promise<number[]> {
    const [expected, deadline] = [bookings * STREAMS_OF_A_ROOM, Date.now() + PATIENCE];
    while (delays.length < expected && Date.now() < deadline) await sleep(20, undefined, { signal });
    if (delays.length !== expected) throw new Error(`${delays.length} notifications came, of ${expected}`);
    return delays.splice(0).toSorted((a, b) => a - b);
  }

  try {
    await inParallel(STREAMS, OPENING_AT_ONCE, open);
    await inParallel(WARM_UP_BOOKINGS, WARMING_AT_ONCE, book);
    await hearAllOf(WARM_UP_BOOKINGS);
    await server.settle();

    await atRate(BOOKINGS_PER_SECOND, seconds, (n) => book(WARM_UP_BOOKINGS + n));
    const sorted = await hearAllOf(seconds * BOOKINGS_PER_SECOND);
    return { megabytes: await residentMegabytes(server), p50: percentile(sorted, 0.5), p99: percentile(sorted, 0.99) };
  } finally {
    for (const stream of streams) stream.destroy();
    await desk.destroy();
  }
}

/** Of the child of this process that was given the server's port. */
export async function residentMegabytes({ url }: Server): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-ww', '-o', 'ppid=,rss=,args=']);
  const [, kilobytes] = new RegExp(`^ *${process.pid} +(\\d+) .* ${new URL(url).port}\\b`, 'm').exec(stdout) ?? [];
  if (!kilobytes) throw new Error(`no process serves ${url}`);
  return (Number(kilobytes) * 1024) / 1e6;
}
