import { once } from 'node:events';
import { createServer, get, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { Cursor } from './cursor.js';
import { Outlets } from './outlets.js';

const KB = 1024;
const FRAME = 'x'.repeat(64 * KB);
const START = new Cursor('log', [0]);

/** A stream over a real socket, whose reader reads nothing. */
async function stalledAt(outlets: Outlets) {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const request = get({ host: '127.0.0.1', port: (server.address() as AddressInfo).port, agent: false });
  const [, response] = (await once(server, 'request')) as [IncomingMessage, ServerResponse];
  const outlet = outlets.open(response);
  outlet.begin(START, START);
  const [reader] = (await once(request, 'response')) as [IncomingMessage];
  return { outlet, reader: reader.on('error', () => {}) };
}

test.each([
  ['its own limit', { each: 512 * KB, all: Infinity }],
  ['the budget for all', { each: Infinity, all: 1024 * KB }],
])('a slow reader is cut off at %s, live or resuming, and a good one is not', async (_, limits) => {
  const outlets = new Outlets(limits);
  const [good, resuming] = [await stalledAt(outlets), await stalledAt(outlets)];
  const slow = [resuming, ...(await Promise.all([1, 2, 3].map(() => stalledAt(outlets))))].map(({ outlet }) => outlet);
  good.reader.resume();
  resuming.outlet.hold();

  let most = 0;
  for (let round = 0; round < 1000 && slow.some(({ closed }) => !closed); round++) {
    for (const outlet of [good.outlet, ...slow]) outlet.queue(FRAME);
    await outlets.flush();
    most = Math.max(
      most,
      slow.reduce((sum, { unread }) => sum + unread, 0),
    );
    await good.outlet.drained();
  }

  expect([good.outlet, ...slow].map(({ closed }) => closed)).toEqual([false, true, true, true, true]);
  expect(most).toBeLessThan(Math.min(limits.all, slow.length * limits.each) + 5 * FRAME.length);
});
