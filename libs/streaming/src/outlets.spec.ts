import { EventEmitter, once } from 'node:events';
import { createServer, get, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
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

test('frames that come late keep their place and hold up no other stream, and if they fail nothing follows', async () => {
  const outlets = new Outlets();
  const streams = [await stalledAt(outlets), await stalledAt(outlets), await stalledAt(outlets)] as const;
  const [waiting, failing, other] = streams;
  const site = new EventEmitter();
  const late = once(site, 'caught up').then(() => '2');
  const lost = late.then(() => Promise.reject(new Error('it cannot be worded')));
  for (const { outlet } of streams) outlet.queue('1');
  const settled = [waiting.outlet.queueLater(late), failing.outlet.queueLater(lost)];
  for (const { outlet } of streams) outlet.queue('3');
  await waiting.outlet.queueLater(Promise.resolve('4'));
  await outlets.flush();
  other.outlet.end();

  site.emit('caught up');
  await Promise.all(settled);
  waiting.outlet.end();

  const read = await Promise.all(streams.map(({ reader }) => text(reader)));
  expect(read.map((all) => all.split('\n').at(-1))).toEqual(['1234', '1', '13']);
});

test('what waits behind late frames counts as unread', async () => {
  const { outlet } = await stalledAt(new Outlets({ each: FRAME.length, all: Infinity }));
  void outlet.queueLater(new Promise(() => {}));

  for (let round = 0; round < 3; round++) outlet.queue(FRAME);

  expect(outlet.closed).toBe(true);
});
