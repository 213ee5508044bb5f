import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { backUp } from '@roomlog/backup';
import type { BookingView } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { restoreInto } from '../../apps/cli/src/backup/restore-into.js';
import { inboxOf, ofRoom, subscribe, toldIn } from '../api/watching.js';
import { brokers } from '../kafka/shared-broker.js';
import { embedded, kafka } from '../system/deployments.js';
import { finalAnswer } from '../system/final-answer.js';
import { discardLog } from '../system/replace-log.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { spreadHotel } from '../system/spread-hotel.js';
import { startSystem, System } from '../system/start-system.js';
import { hours } from '../system/times.js';

const FROZEN = join(import.meta.dirname, '../../libs/backup/src/testing/format-1.roomlog');

const slot = (n: number) => ({ ...hours(n, n + 1), title: `Slot ${n}` });

async function backUpSystem(system: System): Promise<string> {
  const { file } = await backUp(() => system.openLog({ readOnly: true }), join(scratchFolder(), 'a.roomlog'));
  return file;
}

async function restoreAndStart(system: System, file: string): Promise<void> {
  const { folder: data, prefix, options } = system;
  await restoreInto({ data, prefix, fsync: false, brokers: options.log === 'kafka' ? brokers : undefined }, file);
  await system.start();
}

async function send(system: System, method: 'post' | 'patch', path: string, body: object) {
  const answer = await finalAnswer(system.sites[0], system.admin[method](path).send(body));
  expect(answer.ok, answer.text).toBe(true);
  return answer.body as BookingView;
}

describe.each([
  ['from the embedded log to Kafka', embedded, kafka],
  ['from Kafka to the embedded log', kafka, embedded],
])('%s', (_, from, to) => {
  test.skipIf(kafka.skip)('a backup under load is restored with nothing half done, and goes on', async () => {
    await using source = await startSystem({ ...from.options, partitions: 4 });
    const { hotelId, a, b, c, d, hall } = await spreadHotel(source, {
      a: {},
      b: {},
      c: {},
      d: {},
      hall: { sections: ['a', 'b'] },
    });
    const clerk = await source.addUser({ role: 'desk' });
    await subscribe(clerk.agent, ofRoom(c));
    const erased = await send(source, 'post', '/bookings', {
      roomId: d,
      ...slot(0),
      customer: { name: 'Ida Wrenfield' },
    });
    await source.admin
      .post('/personal-data/erase')
      .send({ bookingIds: [erased.id] })
      .expect(200);

    let next = 1;
    const stop = new AbortController();
    const acknowledged: BookingView[] = [];
    const callers = Array.from({ length: 4 }, async () => {
      while (!stop.signal.aborted) {
        const n = next++;
        const moving = send(source, 'post', '/bookings', { roomId: c, ...slot(n) }).then(({ id }) =>
          send(source, 'patch', `/bookings/${id}`, { roomId: d }),
        );
        acknowledged.push(
          ...(await Promise.all([moving, send(source, 'post', '/bookings', { roomId: hall, ...slot(n) })])),
        );
      }
    });
    let before: BookingView[];
    let file: string;
    try {
      await expect.poll(() => acknowledged.length).toBeGreaterThan(20);
      before = [...acknowledged];
      file = await backUpSystem(source);
    } finally {
      stop.abort();
      await Promise.all(callers);
    }
    const history = (await source.admin.get(`/bookings/${before[0]!.id}/history`).expect(200)).body;
    await source.stop();
    expect(gunzipSync(await readFile(file)).includes('Wrenfield')).toBe(false);

    await using target = new System({ ...to.options, partitions: 4 });
    await restoreAndStart(target, file);

    // It reserves every room, so it is decided only once the work that was under way has let go of them.
    const parts = [hall, c, d].map((roomId) => ({ roomId, ...slot(next) }));
    await send(target, 'post', '/events', { title: 'All', parts });
    const settled = async () => {
      const decisions = await target.decisions();
      const pending = decisions.filter(({ command, outcome }) => command && outcome.status === 'pending');
      return pending.length === decisions.flatMap(({ settles = [] }) => settles).length;
    };
    await expect.poll(settled).toBe(true);
    await target.caughtUp();
    const bookings = await target.sites[0].list('/bookings', { hotelId });
    expect(bookings).toEqual(expect.arrayContaining(before));
    expect(bookings.find(({ id }) => id === erased.id)).toMatchObject({ erased: true });
    expect((await target.admin.get(`/bookings/${before[0]!.id}/history`).expect(200)).body).toEqual(history);

    // Each room's own partition agrees with the bookings: it is taken exactly where one stands.
    for (const [roomId, by] of [
      [a, hall],
      [b, hall],
      [c, c],
      [d, d],
    ] as const) {
      const hoursTaken = bookings.filter((booking) => booking.roomId === by).map(({ start }) => Date.parse(start));
      const slots = Array.from({ length: next }, (__, n) => slot(n));
      const answers = await Promise.all(
        slots.map((each) => finalAnswer(target.sites[0], target.admin.post('/bookings').send({ roomId, ...each }))),
      );
      expect(answers.map(({ status }) => status)).toEqual(
        slots.map(({ start }) => (hoursTaken.includes(Date.parse(start)) ? 409 : 201)),
      );
    }

    const agent = target.sites[0].as(await target.sites[0].signIn(clerk.username, clerk.password));
    const { id } = await send(target, 'post', '/bookings', { roomId: c, ...slot(next + 1) });
    await expect.poll(async () => toldIn(await inboxOf(agent))).toContain(`RoomBooked ${id}`);
    expect(target.sites[0].service.output).not.toContain('HALTED');
  });
});

test('a restored log is restored again, and what remains of the log before is refused or rebuilt', async () => {
  await using system = new System({ partitions: 2 });
  await restoreAndStart(system, FROZEN);
  const [site] = system.sites;
  const book = (n: number, title: string) => send(system, 'post', '/bookings', { roomId: 'oak', ...slot(n), title });
  const found = async (q: string) => (await site.list('/bookings', { q })).map(({ id }) => id);
  expect((await system.admin.get('/bookings/A000018').expect(200)).body).toMatchObject({
    title: 'Board meeting',
    customer: { name: 'Brightwell Freight' },
  });

  // First the replica is ahead of the backup, and then the new log holds all that it has read.
  for (const [round, ahead] of [true, false].entries()) {
    const kept = await book(10 * round, `Kept${round}`);
    const position = (await system.admin.get('/hotels')).get('roomlog-position')!;
    const token = system.adminToken;
    if (!ahead) await system.stop();
    const file = await backUpSystem(system);
    // The search brings it into the index.
    if (ahead) await book(1, 'Lost').then(() => found('Lost'));
    await system.stop();
    await discardLog(system);

    await restoreAndStart(system, file);

    const after = await book(10 * round + 1, `After${round}`);
    expect([await found(`Kept${round}`), await found('Lost'), await found(`After${round}`)]).toEqual([
      [kept.id],
      [],
      [after.id],
    ]);
    await site.as(token).get('/hotels').expect(401);
    const stale = await system.admin.get('/hotels').set('roomlog-position', position);
    expect(stale).toMatchObject({ status: 409, body: { code: 'log-replaced' } });
    await expect(site.stream({}, { lastEventId: position })).rejects.toThrow(/^409 .*log-replaced/);
    await site.root.get('/health/ready').expect(200);
  }
});
