import { once } from 'node:events';
import { connect } from 'node:net';
import type { Response } from 'supertest';
import { expect, onTestFinished, test } from 'vitest';
import type { AdmissionLimits } from '../../apps/site/src/overload/lanes.js';
import type { SiteHandle } from '../system/site-handle.js';
import { nthBooking } from '../system/traffic.js';
import { idsOf, useHotelChain, type User } from './hotel-chain.js';

const ONE_AT_A_TIME = { running: { each: 1, all: 4 }, held: { each: 3, all: 30 } };
const TIGHT: AdmissionLimits = {
  writes: { running: { each: 2, all: 6 }, held: { each: 20, all: 30 } },
  reads: { running: { each: 1, all: 4 }, held: { each: 50, all: 100 } },
  largeBodies: ONE_AT_A_TIME,
  exports: ONE_AT_A_TIME,
  uploads: ONE_AT_A_TIME,
  signIns: ONE_AT_A_TIME,
};

const chain = useHotelChain({ patience: 150_000, settings: (site) => (site === 'site-2' ? { admission: TIGHT } : {}) });

/** One whose token the tight site knows. */
async function aUser(): Promise<User> {
  const user = await chain.user('manager');
  const agent = chain.otherSite.as(user.token);
  await agent.get('/sessions/current').expect(200);
  return { ...user, agent };
}

function asText(line: string, token: string, body = '', length = body.length, type = 'application/json'): string {
  const [method, path] = line.split(' ');
  const headers = `Host: site\r\nAuthorization: Bearer ${token}\r\nContent-Type: ${type}\r\nContent-Length: ${length}`;
  return `${method} /api/v1${path} HTTP/1.1\r\n${headers}\r\n\r\n${body}`;
}

/** Sends them all at once, on one connection. */
function pipeline(site: SiteHandle, requests: string[]) {
  const socket = connect(Number(new URL(site.url).port), '127.0.0.1');
  onTestFinished(() => void socket.destroy());
  let received = '';
  socket.setEncoding('latin1').on('data', (text: string) => (received += text));
  socket.write(requests.join(''));
  return { socket, statuses: () => [...received.matchAll(/HTTP\/1\.1 (\d+)/g)].map(([, status]) => Number(status)) };
}

const times = <Item>(count: number, make: (n: number) => Item) => Array.from({ length: count }, (_, n) => make(n));

test('a flood is refused beyond its bounds, books nothing that was refused, leaves a desk room, and passes', async () => {
  const [roomId, first, second, desk] = [await chain.room(), await aUser(), await aUser(), await aUser()];
  const answers: Response[] = [];
  let sent = 0;
  const book = async ({ agent }: User) =>
    answers.push(await agent.post('/bookings').send(nthBooking([roomId], sent++)));
  const refusals = () => answers.map((each) => `${each.status} ${each.body.code}, after ${each.get('retry-after')}`);
  await chain.system.aggregators[0].stop();
  onTestFinished(() => chain.system.aggregators[0].start());

  const flood = times(60, () => book(first));
  await expect.poll(refusals).toEqual(times(40, () => '429 too-many-requests, after 1'));
  flood.push(...times(20, () => book(second)));
  await expect.poll(() => refusals().slice(40)).toEqual(times(4, () => '503 overloaded, after 1'));

  const walkIn = desk.agent
    .post('/bookings')
    .send(nthBooking([roomId], 500))
    .then(({ body }) => body);
  await chain.otherSite.root.get('/health/ready').expect(200);
  await first.agent.get('/bookings').expect(200);
  await chain.system.aggregators[0].start();
  await Promise.all(flood);

  const booked = answers.filter(({ status }) => status === 201).map(({ body }) => body);
  expect(booked).toHaveLength(36);
  const stored = await chain.otherSite.list('/bookings', { roomId, status: 'all' });
  expect(idsOf(stored).toSorted()).toEqual(idsOf([...booked, await walkIn]).toSorted());
  await Promise.all(times(20, () => book(first)));
  expect(answers.slice(-20).map(({ status }) => status)).toEqual(times(20, () => 201));
  expect(chain.otherSite.service.output.match(/Overloaded/g)).toHaveLength(1);
});

test.each([
  { what: 'bodies', line: 'POST /bookings', length: 500_000, type: 'application/json', afterwards: 400 },
  { what: 'uploads', line: 'POST /rooms/alder/photos', length: 1_000_000, type: 'image/png', afterwards: 415 },
  { what: 'sign-ins', line: 'POST /sessions', length: 100, type: 'application/json', afterwards: 400 },
])('slow $what are refused unread beyond a few, hold up nobody else, and leave no place taken', async (kind) => {
  const [slow, other] = [await aUser(), await aUser()];
  const send = ({ token }: User, body: string) =>
    pipeline(chain.otherSite, [asText(kind.line, token, body, kind.length, kind.type)]);
  const whole = '{}'.padEnd(kind.length);

  const stalled = times(5, () => send(slow, '{'));
  await expect.poll(() => stalled.flatMap(({ statuses }) => statuses())).toEqual([429, 429]);
  await expect.poll(send(other, whole).statuses).toEqual([kind.afterwards]);

  for (const { socket } of stalled) socket.destroy();
  const tryAgain = async () => {
    const { statuses } = send(slow, whole);
    await expect.poll(statuses).toHaveLength(1);
    return statuses();
  };
  await expect.poll(tryAgain).toEqual([kind.afterwards]);
});

test('a caller who hangs up on long, pipelined answers leaves no place taken', async () => {
  const [roomId, { token, agent }] = [await chain.room(), await aUser()];
  for (let n = 0; n < 6; n++)
    await agent
      .post('/bookings')
      .send({ ...nthBooking([roomId], n), note: 'Tea. '.repeat(790) })
      .expect(201);
  const list = asText(`GET /bookings?roomId=${roomId}`, token);
  await chain.system.aggregators[0].stop();
  onTestFinished(() => chain.system.aggregators[0].start());

  // The lists' answers cannot leave before the booking's, so the first keeps its place and the others wait.
  const booking = asText('POST /bookings', token, JSON.stringify(nthBooking([roomId], 100)));
  const probe = 'GET /health/ready HTTP/1.1\r\nHost: site\r\n\r\n';
  const { socket, statuses } = pipeline(chain.otherSite, [probe, booking, ...times(50, () => list)]);
  await expect.poll(statuses).toEqual([200]);
  await agent.get('/sites').expect(429);
  socket.destroy();

  await expect.poll(async () => (await agent.get('/sites')).status).toBe(200);
});

test('a caller who hangs up before an export has begun can export again', async () => {
  const { adminToken } = chain.system;
  await chain.otherSite.admin.get('/sessions/current').expect(200);
  const exporting = asText('GET /audit/export?format=csv', adminToken);

  // The index has to catch up first, so the site sees the end of the connection before it has an answer.
  await chain.room();
  await once(pipeline(chain.otherSite, [exporting]).socket.end(), 'close');

  expect((await chain.otherSite.admin.get('/audit/export?format=csv').timeout(40_000)).status).toBe(200);
});

test(
  'with the usual limits, 1,000 writes and 1,000 reads at once from one user all pass',
  { timeout: 180_000 },
  async () => {
    const [roomId, { adminToken, sites }] = [await chain.room(), chain.system];
    const writes = times(1000, (n) => asText('POST /bookings', adminToken, JSON.stringify(nthBooking([roomId], n))));
    const reads = times(1000, () => asText(`GET /bookings?roomId=${roomId}&limit=1`, adminToken));

    // Few on each connection, as Node stops reading one whose answers pile up.
    const lines = times(100, (n) => pipeline(sites[0], [...writes, ...reads].slice(20 * n, 20 * n + 20)));

    const statuses = () => lines.flatMap((line) => line.statuses());
    await expect.poll(() => statuses().length, { timeout: 170_000, interval: 100 }).toBe(2000);
    expect(statuses()).toEqual([...times(1000, () => 201), ...times(1000, () => 200)]);
  },
);
