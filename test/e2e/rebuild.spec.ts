import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BookingView } from '@roomlog/contracts';
import { partitioner } from '@roomlog/log';
import { buildNext, copiesOf, filesOf } from '@roomlog/site';
import { lockFolder, moveDatabase } from '@roomlog/sqlite';
import { describe, expect, test } from 'vitest';
import { rebuild } from '../../apps/cli/src/rebuild/rebuild.js';
import { makeFeed } from '../api/feed-reader.js';
import { embeddedProcess, kafka } from '../system/deployments.js';
import { tracesIn } from '../system/raw-bytes.js';
import { restoreLog } from '../system/restore-log.js';
import { spreadHotel } from '../system/spread-hotel.js';
import { inFile, spoil } from '../system/sqlite-file.js';
import { startSystem, System, type SystemOptions } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { byId, Traffic } from '../system/traffic.js';

function aboutSite(system: System) {
  const [site] = system.sites;
  const { dataFolder: data } = site.service;
  const files = filesOf({ dataFolder: data, name: site.name });
  return {
    site,
    data,
    files,
    logFile: join(system.folder, 'log.sqlite'),
    copies: () => copiesOf(files.replica),
    rebuild: (more = {}) => rebuild(() => system.openLog({ readOnly: true }), { data, ...more }),
    /** Nothing while the site is between two replicas. */
    titles: async (query = {}) =>
      (await site.list('/bookings', query).catch(() => undefined))?.map(({ title }) => title),
  };
}

async function book(system: System, hour: number, name: string) {
  const booking = { roomId: 'hall', ...hours(hour, hour + 1), title: `Talks ${hour}`, customer: { name } };
  return (await system.admin.post('/bookings').send(booking).expect(201)).body as BookingView;
}

async function erase(system: System, q: string) {
  const { body } = await system.admin.post('/personal-data/search').send({ q }).expect(200);
  await system.admin
    .post('/personal-data/erase')
    .send({ customers: [body.customers[0].key] })
    .expect(200);
}

async function withTwoBookings(options?: SystemOptions) {
  const system = await startSystem({ partitions: 2, ...options });
  await system.addHotel('grand', ['hall']);
  await book(system, 9, 'Quarrender');
  await book(system, 11, 'Vexworth');
  return system;
}
const BOTH = ['Talks 9', 'Talks 11'];

describe.each([embeddedProcess, kafka])('$name', ({ options, skip }) => {
  test.skipIf(skip)('a rebuild mends a replica while its site goes on booking, on the same port', async () => {
    await using system = await withTwoBookings(options);
    const { site, data, files, copies, titles, ...about } = aboutSite(system);
    // A process holds this by itself.
    const lock = options.processes ? undefined : await lockFolder(data);
    await titles();
    await inFile(files.replica, `UPDATE personal SET value = replace(value, 'Talks 9', 'Wrong')`);
    expect(await titles()).toContain('Wrong');
    await system.addHotel('annex', ['attic']);
    await using traffic = new Traffic(system, ['attic']);
    await traffic.progress(20);

    const { url } = site;
    const said = options.processes ? (await system.roomlog('rebuild')).stdout : await about.rebuild();
    await traffic.progress(40);
    await traffic.finish();
    await lock?.close();

    expect(said).toMatch(/^Rebuilt the replica of site-1 from \d+ decisions, and the site has switched to it/);
    expect([(await fetch(`${url}/health/ready`)).status, await titles({ roomId: 'hall' })]).toEqual([200, BOTH]);
    expect(traffic.surprises).toEqual([]);
    expect(byId(await site.list('/bookings', { roomId: 'attic' }))).toEqual(byId(traffic.acknowledged));
    await expect.poll(copies).toEqual([]);
    expect([files.workshop, files.next].filter(existsSync)).toEqual([]);
  });
});

test('with no site running it switches at once, and it refuses what would do harm', async () => {
  await using system = await withTwoBookings();
  const { site, data, files, logFile, copies, titles, ...about } = aboutSite(system);
  await system.stop();
  await inFile(files.replica, 'DELETE FROM booking');
  const before = await readFile(files.replica);

  await expect(about.rebuild({ name: 'sight-1' })).rejects.toThrow('has the replicas of site-1: choose one');
  await expect(about.rebuild({ signal: AbortSignal.abort() })).rejects.toThrow('aborted');
  const otherProcess = await lockFolder(data);
  await expect(about.rebuild({ patience: 0 })).rejects.toThrow('did not take the new replica');
  await otherProcess.close();
  const otherRebuild = await lockFolder(files.workshop);
  await expect(about.rebuild()).rejects.toThrow('is being rebuilt already');
  await otherRebuild.close();
  const alter = (from: string, to: string) =>
    inFile(logFile, `UPDATE record SET value = replace(value, '${from}', '${to}')`);
  await alter('RoomBooked', 'RoomCooked');
  await expect(about.rebuild()).rejects.toThrow(/was altered. The replica in service stays/);
  await alter('RoomCooked', 'RoomBooked');
  expect(before.equals(await readFile(files.replica))).toBe(true);
  expect((await readdir(data)).filter((name) => /rebuild|next/.test(name))).toEqual([]);

  expect(await about.rebuild()).toMatch(/The site will start on it.$/);
  expect(await copies()).toEqual([]);
  await system.start();
  expect(await titles()).toEqual(BOTH);

  // What a rebuild leaves when it is killed, and one that was pointed at another log.
  await mkdir(files.workshop);
  await writeFile(files.unfinished, 'Quarrender');
  await expect.poll(() => existsSync(files.workshop)).toBe(false);
  await using other = await startSystem({ partitions: 2 });
  await buildNext(files, other.log);
  await expect.poll(() => site.service.output).toContain("was not of this site's log");
  expect([existsSync(files.next), await titles()]).toEqual([false, BOTH]);
});

test('a corrupt replica or search index is made anew, at the start or in service, but not for ever', async () => {
  await using system = await withTwoBookings();
  const { site, files, copies, titles } = aboutSite(system);
  const spoilt = async (spoiling: () => Promise<void>) => {
    await site.service.stop();
    await spoiling();
    await site.service.start();
  };

  await spoilt(() => spoil(files.replica, 'hotel'));
  expect(site.service.output).toContain('The replica is corrupt, and is being rebuilt');
  expect(await titles({ q: 'talks' })).toEqual(BOTH);
  await expect.poll(copies).toEqual([]);

  await spoilt(() => spoil(join(site.service.dataFolder, 'search-site-1.sqlite'), 'entry'));
  await expect.poll(() => titles({ q: 'talks' })).toEqual(BOTH);
  expect(site.service.output).toContain('search-site-1.sqlite is corrupt');

  // No start reads this table. A disk that spoils it again and again is given up on.
  await spoilt(() => spoil(files.replica, 'answer'));
  const asked = async () => (await site.admin.get('/requests/some-request').catch(() => undefined))?.status;
  for (const times of [2, 3]) {
    await asked();
    await expect.poll(() => site.service.output.match(/The replica is corrupt/g)).toHaveLength(times);
    await expect.poll(async () => [await asked(), await copies()]).toEqual([expect.toBeOneOf([202, 404]), []]);
    expect(await titles()).toEqual(BOTH);
    await inFile(
      files.replica,
      `PRAGMA writable_schema = ON; UPDATE sqlite_schema SET rootpage = 999999 WHERE name = 'answer'; PRAGMA schema_version = 999`,
    );
  }
  await asked();
  await expect.poll(() => site.service.output).toContain('is corrupt for the third time in a day: check the disk');
  await expect.poll(asked).toBe(503);

  // Nothing says how far this one had read, so it stays until somebody is erased.
  await spoilt(async () => {
    await writeFile(files.replica, 'Vexworth '.repeat(100));
    for (const suffix of ['-wal', '-shm']) await writeFile(files.replica + suffix, '');
  });
  expect([await titles(), await copies()]).toEqual([BOTH, [expect.stringContaining('of-log-unknown')]]);
  await erase(system, 'vexworth');
  await expect.poll(copies).toEqual([]);
});

test('a newer replica stops the site, and an older one that is ahead of its log is never destroyed', async () => {
  await using system = await withTwoBookings();
  const { files, data, logFile, copies, titles, ...about } = aboutSite(system);
  await system.stop();
  await copyFile(logFile, `${logFile}.earlier`);
  await system.start();
  const lost = await book(system, 13, 'Ninewood');
  await system.stop();
  const refusal = () => system.start().catch((error: unknown) => system.stop().then(() => String(error)));

  await inFile(files.replica, 'PRAGMA user_version = 9999');
  expect(await refusal()).toContain('replica-site-1.sqlite was written by a newer Roomlog');
  await inFile(files.replica, 'PRAGMA user_version = 1');
  await copyFile(`${logFile}.earlier`, logFile);
  expect(await refusal()).toContain('has an older schema, and holds decisions that the log does not');

  expect(await about.rebuild()).toContain('is kept, as it may hold what the log does not');
  await system.start();
  const [kept = ''] = await copies();
  expect(await titles()).toEqual(BOTH);
  expect(await tracesIn(data, ['Ninewood'])).toEqual([expect.stringContaining('of-log-')]);

  await erase(system, 'vexworth');
  await expect.poll(() => system.sites[0].service.output).toContain('has lost all its personal data');
  expect(await tracesIn(data, ['Ninewood', 'Quarrender', 'Vexworth'], /of-log/)).toEqual([]);
  expect(await inFile(kept, '', 'SELECT id FROM booking')).toContainEqual({ id: lost.id });
});

test('a replica that halted before an erasure, and went on in other partitions, is stripped as it is set aside', async () => {
  await using system = await withTwoBookings();
  const { files, data, copies, ...about } = aboutSite(system);
  const halted = join(data, 'halted');
  await system.sites[0].list('/bookings');
  await inFile(files.replica, `VACUUM INTO '${halted}'`);
  await erase(system, 'vexworth');
  await system.stop();
  const hall = partitioner(2)('hall');
  await inFile(
    halted,
    `UPDATE checkpoint SET nextOffset = nextOffset + 1000 WHERE partition = ${hall};
     UPDATE decision SET record = json_set(CAST(record AS TEXT), '$.at', ${Date.now() + 1}) WHERE key / 1000000000000 <> ${hall}`,
  );
  await moveDatabase(halted, files.replica);
  expect(await tracesIn(data, ['Vexworth'])).toHaveLength(1);

  await about.rebuild();

  expect(await copies()).toHaveLength(1);
  expect(await tracesIn(data, ['Vexworth'])).toEqual([]);
});

test('the replica of a restored log is rebuilt though its positions hold, and only a later erasure strips it', async () => {
  await using system = await withTwoBookings();
  const { site, data, copies, titles } = aboutSite(system);
  await erase(system, 'vexworth');
  await system.stop();
  // A log that was restored before has its decisions at the offsets that the next restore gives them.
  await restoreLog(system);
  await system.start();
  await system.stop();
  await restoreLog(system);
  await system.start();
  await system.stop();

  expect(site.service.output.match(/mirrors another log, and is being rebuilt/g)).toHaveLength(2);
  const [, corrupt = ''] = await copies();
  await spoil(corrupt, 'hotel');
  await system.start();
  expect(await titles({ to: hours(9, 10).end })).toEqual(['Talks 9']);
  expect(await tracesIn(data, ['Quarrender'], /of-log.*\d$/)).toHaveLength(2);

  await erase(system, 'quarrender');
  await expect.poll(() => site.service.output.match(/has lost all its personal data/g)).toHaveLength(2);
  expect(await tracesIn(data, ['Quarrender'], /of-log/)).toEqual([]);
  for (const copy of await copies()) expect(await inFile(copy, '', 'SELECT id FROM booking')).toHaveLength(2);
});

test("a restarted site knows a hall's bookings in each section, though it reads rooms only when asked", async () => {
  await using system = await startSystem({ partitions: 2 });
  const rooms = await spreadHotel(system, { a: {}, b: {}, c: {}, d: {}, ab: { sections: ['a', 'b'] } });
  for (const roomId of [rooms.ab, rooms.c])
    await system.admin
      .post('/bookings')
      .send({ roomId, ...hours(9, 10), title: 'Talks' })
      .expect(201);

  await system.sites[0].service.restart();

  const { body } = await system.admin
    .get('/availability')
    .query({ hotelId: rooms.hotelId, ...hours(9, 10) })
    .expect(200);
  expect(body.items).toMatchObject([{ id: rooms.d }]);
});

test('a data folder of the first release opens whole', async () => {
  await using system = new System({});
  const { site, data, files, logFile, copies } = aboutSite(system);
  const frozen = (name: string) => readFile(new URL(`../system/released-folder/${name}.sql`, import.meta.url), 'utf8');
  await mkdir(data);
  await inFile(logFile, await frozen('log'));
  await inFile(files.replica, await frozen('replica-site-1'));

  await system.start();

  expect(site.service.output).toContain('The replica has an older schema, and is being rebuilt');
  const clerk = site.as(await site.signIn('clerk', 'password-of-the-clerk'));
  expect((await clerk.get('/bookings').query({ q: 'brightwell' })).body.items).toMatchObject([
    {
      id: 'B000004',
      title: 'Annual review',
      start: '2090-05-06T10:00:00+00:00',
      customer: { name: 'Brightwell Freight' },
    },
  ]);
  await clerk.get('/bookings/B000006').expect(200, /"status":"cancelled"/);
  await clerk.get('/bookings/B000004/history').expect(200, /Board meeting/);
  const slot = { roomId: 'hall', start: '2090-05-06T10:00', end: '2090-05-06T11:00', title: 'Rival' };
  await clerk.post('/bookings').send(slot).expect(409);
  await expect.poll(copies).toEqual([]);
});

test('a rebuild keeps which addresses are confirmed, and gives no feed an older ETag', async () => {
  await using system = await withTwoBookings();
  const { site, rebuild: rebuildIt } = aboutSite(system);
  const users = [await system.addUser({ role: 'desk' }), await system.addUser({ role: 'admin', hotelId: 'grand' })];
  for (const { agent } of users)
    await agent.patch('/sessions/current/mail').send({ email: 'own@hotel.example' }).expect(200);
  const { path } = await makeFeed(system.admin, { kind: 'room', subjectId: 'hall', sight: 'own' });
  await erase(system, 'Quarrender');
  const etag = (await site.root.get(path).expect(200)).get('etag')!;

  await system.stop();
  await rebuildIt();
  await system.start();

  const mails = await Promise.all(users.map(({ token }) => site.as(token).get('/sessions/current/mail').expect(200)));
  expect(mails.map(({ body }) => body.emailUnconfirmed)).toEqual([true, undefined]);
  await site.root.get(path).set('if-none-match', etag).expect(304);
});
