import { setTimeout as sleep } from 'node:timers/promises';
import { API, SiteClient } from '../apps/cli/src/load/site-client.js';
import { LANES } from '../apps/site/src/overload/lanes.js';
import { median } from './median.js';
import { Caller, closedLoop, openLoop, type Answer, type Ask } from './overload/pressure.js';
import { env, roomlogServer } from './roomlog-server.js';
import type { Rig } from './sides.js';
import { residentMegabytes } from './streams-run.js';
import { markdown, whole } from './table.js';
import { MEASURED_YEAR, ROOMS, type Server } from './workload.js';

const TIMES = 10;
const MOST_SECONDS = 20;
/** The place of a caller who has hung up is kept for a few seconds. */
const RECOVERY_SECONDS = 5;
const HOUR = 3_600_000;
const HEADINGS = [
  'flood',
  'capacity/s',
  'seconds',
  'offered/s',
  'served/s',
  'refused/s',
  'other',
  'slowest served s',
  'MB before, halfway, at end',
  'desk p50, max ms',
  'ready max ms',
  `${RECOVERY_SECONDS} s later, a second`,
];

const admin = { username: 'admin', password: env.ROOMLOG_ADMIN_PASSWORD };
const clerk = { username: 'clerk', password: env.ROOMLOG_ADMIN_PASSWORD };

function hour(n: number): { start: string; end: string } {
  const start = Date.UTC(MEASURED_YEAR, 0, 1) + n * HOUR;
  return { start: new Date(start).toISOString(), end: new Date(start + HOUR).toISOString() };
}

const series = { roomId: 'room-0999', title: 'Stand-up', ...hour(0), rrule: 'FREQ=DAILY;COUNT=200' };

/** They are costly, so that a generator on the same cores can offer ten times what the site can do. */
const FLOODS: Record<string, Ask> = {
  'free rooms': { path: `${API}/availability?limit=1000&${new URLSearchParams(hour(5)).toString()}` },
  search: { path: `${API}/bookings?q=review&limit=200` },
  'audit export': { path: `${API}/audit/export?format=csv&hotelId=hotel-0` },
  'sign-ins': { path: `${API}/sessions`, body: admin },
  // It clashes, or memory would rightly grow with the bookings.
  'series of 200': { path: `${API}/bookings`, body: series },
};

const isRefusal = ({ status, retryAfter }: Answer): boolean => (status === 429 || status === 503) && retryAfter;
const isServed = ({ status }: Answer): boolean => [200, 201, 409].includes(status);
const slowest = (answers: Answer[]): number => answers.reduce((most, each) => Math.max(most, each.milliseconds), 0);

/** One user floods a site with ten times what it can serve, while a clerk books and reads. */
export function overloadTable({ options, signal }: Pick<Rig, 'options' | 'signal'>): Promise<string> {
  return roomlogServer(options)(async (server) => {
    const token = await furnish(server);
    let booked = 0;
    const work = (): Ask[] => [
      { path: `${API}/bookings`, token, body: { roomId: 'room-0500', title: 'Walk-in', ...hour(booked++) } },
      { path: `${API}/bookings?roomId=room-0500&limit=10`, token },
    ];
    const body: string[][] = [];
    for (const [name, ask] of Object.entries(FLOODS)) {
      signal.throwIfAborted();
      body.push([name, ...(await measure(server, { ...ask, token: server.token }, work, options.seconds))]);
      console.error(`Overload: ${body.at(-1)?.join(' | ')}`);
    }
    return [
      markdown(HEADINGS, new Set(['flood']), body),
      '',
      `Costly requests in an open loop, at ${TIMES} times the rate that 16 callers reach. Then the flood hangs up.`,
      'A refusal is a 429 or 503 with Retry-After. The desk is another user, whose time is that of a booking and a list.',
    ].join('\n');
  });
}

/** Gives the clerk's token. */
async function furnish({ url }: Server): Promise<string> {
  await using site = new SiteClient([url]);
  await site.signIn(admin);
  await site.call('POST', '/users', { ...clerk, name: 'Clerk', roles: [{ role: 'desk' }] });
  await site.call('POST', '/bookings', series);
  const reviews = ROOMS.slice(0, 400).map(({ id }) => ({ roomId: id, title: 'Budget review', ...hour(1) }));
  await Promise.all(reviews.map((review) => site.call('POST', '/bookings', review)));
  await site.call('GET', '/bookings?q=review');
  await site.call('GET', '/audit');
  return (await site.signIn(clerk)).token;
}

async function capacityFor(server: Server, ask: Ask, seconds: number): Promise<number> {
  using caller = new Caller(server.url);
  const began = performance.now();
  const answers = await closedLoop(() => caller.ask(ask), 16, seconds);
  if (!answers.every(isServed))
    throw new Error(`${ask.path} was answered ${answers.find((each) => !isServed(each))?.status}`);
  return (1000 * answers.length) / (performance.now() - began);
}

async function measure(server: Server, ask: Ask, work: () => Ask[], leastSeconds: number): Promise<string[]> {
  using desk = new Caller(server.url);
  const serveAGuest = async (): Promise<Answer> => {
    const began = performance.now();
    for (const step of work()) {
      const answer = await desk.ask(step);
      if (!isServed(answer)) return answer;
    }
    return { status: 200, retryAfter: false, milliseconds: performance.now() - began };
  };
  // On a new connection each time, as a load balancer does.
  const probe = async (): Promise<Answer> => {
    using balancer = new Caller(server.url);
    return await balancer.ask({ path: '/health/ready' });
  };
  await serveAGuest();
  await capacityFor(server, ask, 0.5);
  const capacity = await capacityFor(server, ask, 1);
  // Long enough for the queue to be full by halfway, from when the memory should stay flat.
  const { each } = (ask.body === series ? LANES.writes : LANES.reads).held;
  const seconds = Math.max(leastSeconds, Math.min(MOST_SECONDS, Math.ceil((2.5 * each) / (TIMES * capacity))));
  const before = await residentMegabytes(server);

  using flooder = new Caller(server.url);
  const [{ sent, answers }, guests, probes, halfway, atEnd] = await Promise.all([
    openLoop(() => flooder.ask(ask), TIMES * capacity, seconds).finally(() => flooder[Symbol.dispose]()),
    closedLoop(serveAGuest, 1, seconds, 50),
    closedLoop(probe, 1, seconds, 200),
    sleep(500 * seconds).then(() => residentMegabytes(server)),
    sleep(1000 * seconds).then(() => residentMegabytes(server)),
  ]);
  const [served, refused] = [answers.filter(isServed), answers.filter(isRefusal)];
  const failed = [...guests, ...probes].filter((answer) => !isServed(answer));
  await sleep(RECOVERY_SECONDS * 1000);
  return [
    ...[capacity, seconds, sent / seconds, served.length / seconds, refused.length / seconds].map(whole),
    whole(answers.length - served.length - refused.length + failed.length),
    (slowest(served) / 1000).toFixed(1),
    [before, halfway, atEnd].map(whole).join(' / '),
    [median(guests.map(({ milliseconds }) => milliseconds)), slowest(guests)].map(whole).join(' / '),
    whole(slowest(probes)),
    whole(await capacityFor(server, ask, 1)),
  ];
}
