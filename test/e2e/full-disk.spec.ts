import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { BookingView } from '@roomlog/contracts';
import supertest, { type Response } from 'supertest';
import { expect, test } from 'vitest';
import { RoomlogProcess } from '../system/roomlog-process.js';
import { canMountDisks, SmallDisk } from '../system/small-disk.js';
import { ADMIN_PASSWORD } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { nthBooking } from '../system/traffic.js';

const ROOMS = ['alder', 'birch', 'cedar'];
const idsOf = (bookings: readonly BookingView[]) => bookings.map(({ id }) => id).toSorted();

/** Starts Roomlog with all its files on the disk, and gives what an admin and an operator can do there. */
async function startOn(disk: SmallDisk) {
  const variables = { ROOMLOG_DATA: disk.folder, ROOMLOG_PORT: '0', ROOMLOG_ADMIN_PASSWORD: ADMIN_PASSWORD };
  const run = (...args: string[]) => new RoomlogProcess(args, variables, disk.through);
  const roomlog = run('start');
  const [url = ''] = await roomlog.ready();
  const admin = supertest.agent(`${url}/api/v1`);
  const signIn = () => admin.post('/sessions').send({ username: 'admin', password: ADMIN_PASSWORD }).expect(201);
  admin.auth((await signIn()).body.token, { type: 'bearer' });
  await admin.post('/hotels').send({ id: 'grand', name: 'Grand', timeZone: 'UTC' }).expect(201);
  await admin.post('/room-types').send({ id: 'meeting', name: 'Meeting' }).expect(201);
  for (const id of ROOMS)
    await admin.post('/rooms').send({ id, name: id, hotelId: 'grand', typeId: 'meeting', capacity: 4 }).expect(201);
  return {
    roomlog,
    run,
    url,
    admin,
    signIn,
    book: async (n: number) => admin.post('/bookings').set('idempotency-key', `key-${n}`).send(nthBooking(ROOMS, n)),
    list: async (query = {}) =>
      idsOf(
        (
          await admin
            .get('/bookings')
            .query({ limit: 1000, ...query })
            .expect(200)
        ).body.items,
      ),
  };
}

test.skipIf(!canMountDisks)(
  'on a full disk it serves all that it acknowledged, refuses writes, says so once, and goes on when there is room',
  { timeout: 120_000 },
  async () => {
    await using disk = await SmallDisk.mount(48);
    const { roomlog, run, url, admin, signIn, book, list } = await startOn(disk);
    await using _ = roomlog;
    // These make the indexes' files, which a full disk would not let be made.
    await list({ q: 'booking' });
    for (const path of ['/audit', '/analytics?from=2041-05-06&to=2041-05-07']) await admin.get(path).expect(200);
    const before = await Promise.all(Array.from({ length: 60 }, (__, n) => book(n)));
    expect(new Set(before.map(({ status }) => status))).toEqual(new Set([201]));

    // The last of those are, as a rule, not yet in the replica's file, and none is in an index.
    await disk.fill();
    const underWay: Promise<Response>[] = [];
    const bookMore = () => underWay.push(book(before.length + underWay.length));
    await expect.poll(() => bookMore() && roomlog.stderr, { interval: 100 }).toMatch(/DISK FULL.*log\.sqlite/);

    const refused = await book(5000);
    expect(refused.body).toMatchObject({
      status: 503,
      code: 'disk-full',
      detail: expect.stringContaining('disk is full'),
    });
    expect(refused.get('retry-after')).toBe('10');
    expect((await admin.delete(`/bookings/${before[0]?.body.id}`)).body.code).toBe('disk-full');
    const acknowledged = idsOf(before.map(({ body }) => body));
    expect(await list()).toEqual(expect.arrayContaining(acknowledged));
    expect(await list({ q: 'booking' })).toEqual(expect.arrayContaining(acknowledged));
    expect((await book(0)).body).toEqual(before[0]?.body);
    expect((await admin.get('/audit/export?format=csv').expect(200)).text).toContain(acknowledged.at(-1));
    await admin.get('/availability').query(hours(9, 10)).expect(200);
    await supertest(url).get('/health/ready').expect(200);
    await signIn();
    const backup = await run('backup', join(disk.folder, 'copy.roomlog')).ended;
    expect(backup).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^roomlog: .*no space left on device.*\n$/),
    });
    expect((await readdir(disk.fromOutside)).filter((name) => name.startsWith('copy'))).toEqual([]);

    await disk.free();
    await expect.poll(async () => (await book(6000)).status).toBe(201);
    const answers = await Promise.all(underWay);
    expect(
      answers.filter(({ status, body }) => status !== 201 && body.status !== 'undecided' && body.code !== 'disk-full'),
    ).toEqual([]);
    const taken = answers.flatMap(({ status }, index) => (status === 503 ? [] : [before.length + index]));
    const later = await Promise.all([...taken, 6000].map(book));
    const all = idsOf([...before, ...later].map(({ body }) => body));
    expect(await list()).toEqual(all);
    expect(await list({ q: 'booking' })).toEqual(all);

    const filesIn = (pattern: RegExp) => [...roomlog.stderr.matchAll(pattern)].map(([, file = '']) => file).toSorted();
    const full = () => filesIn(/DISK FULL.*\/(\S+\.sqlite)/g);
    await expect.poll(() => filesIn(/room for .*\/(\S+) again/g).join() === full().join()).toBe(true);
    expect(full()).toEqual([...new Set(full())]);
    expect(full()).toContain('search-site-1.sqlite');
    expect(roomlog.stderr.match(/^(?!.*(DISK FULL|room for)).+/gm)).toBeNull();

    // A kill while the disk is full harms nothing either.
    await disk.fill();
    const last: Promise<unknown>[] = [];
    const bookInVain = () => last.push(book(7000 + last.length).catch(() => {}));
    await expect.poll(() => bookInVain() && filesIn(/DISK FULL.*\/(log)\./g), { interval: 100 }).toHaveLength(2);
    await roomlog.signal('SIGKILL');
    await Promise.all(last);
    await disk.free();
    const verified = await run('audit', 'verify', '--replica', join(disk.folder, 'replica-site-1.sqlite')).ended;
    expect(verified).toMatchObject({ code: 0 });
  },
);
