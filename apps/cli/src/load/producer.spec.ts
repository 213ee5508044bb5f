import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterEach, expect, test, vi } from 'vitest';
import { produce } from './producer.js';
import { Tally } from './tally.js';
import { randomStays, WHOLE } from './workload.js';

afterEach(() => vi.restoreAllMocks());

/** One caller books for ten seconds, by a clock that only the server moves: by `takes` for each request. */
async function book(takes: (request: number) => number, rate?: number): Promise<Tally> {
  let [now, requests] = [0, 0];
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  await using server = createServer((_, response) => {
    now += takes(requests++);
    response.writeHead(201).end(JSON.stringify({ id: `A${requests}` }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const urls = [`http://127.0.0.1:${(server.address() as AddressInfo).port}`];
  const order = { urls, token: '', actor: '', hotelId: '', roomIds: ['alder'], tips: [], seed: 1 };
  const tally = new Tally();
  await produce({ ...order, callers: 1, seconds: 10, rate }, WHOLE, { tally, stop: new AbortController().signal });
  return tally;
}

const stalling = (milliseconds: number) => (request: number) => (request === 20 ? milliseconds : 100);

test('flat out, a stall delays one request', async () => {
  const tally = await book(stalling(5100));

  expect([tally.decisions, tally.latency(90), tally.latency(100)]).toEqual([50, 100, 5100]);
});

test('at a fixed rate, a stall delays every request that was due, and none is left out', async () => {
  const tally = await book(stalling(5100), 10);

  expect([tally.decisions, tally.latency(20), tally.latency(21)]).toEqual([100, 100, 5100]);
});

test('requests that are too long overdue are reported, and not sent', async () => {
  const tally = await book(stalling(60_000), 10);

  expect([tally.decisions, tally.others]).toEqual([21, { 'never sent': 79 }]);
});

test('producers take turns at the stays of their seed', () => {
  const rooms = ['alder', 'birch', 'cedar'];
  const shares = [0, 1, 2].map((index) => randomStays(rooms, 7, { index, of: 3 }));

  expect([...shares, ...shares].map((next) => next())).toEqual(Array.from({ length: 6 }, randomStays(rooms, 7)));
});
