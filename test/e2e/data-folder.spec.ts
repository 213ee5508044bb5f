import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { replicaFile } from '@roomlog/site';
import { describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import { discardLog } from '../system/replace-log.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { Traffic } from '../system/traffic.js';

const booking = (hour: number) => ({ roomId: 'hall', ...hours(hour, hour + 1), title: `At ${hour}` });

test('a second process on a data folder is refused, while audits read beside the first', async () => {
  await using system = await startSystem({ processes: true });
  await system.addHotel('grand', ['hall']);
  await using traffic = new Traffic(system, ['hall']);
  await traffic.progress(20);

  const [second, verify, replay] = await Promise.all([
    system.roomlog('start', '--port', '0'),
    system.roomlog('audit', 'verify', '--replica', replicaFile(system.folder, 'site-1')),
    system.roomlog('audit', 'replay', '--room', 'hall'),
  ]);

  expect(second).toMatchObject({ code: 1, stderr: expect.stringMatching(/^roomlog: another Roomlog is using .*\n$/) });
  expect(verify).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringMatching(/The history is intact[^]*matches the log[^]*\nDigest: v1\./),
  });
  expect(replay).toMatchObject({ code: 0, stdout: expect.stringContaining(`${traffic.acknowledged[0]?.id}`) });
  await traffic.progress(20);
  await traffic.finish();
  expect(traffic).toMatchObject({ retries: 0, surprises: [] });
});

describe.each(bothLogs)('$name', ({ options, skip }) => {
  test.skipIf(skip)('beside another log a replica is rebuilt, and old tokens and positions are refused', async () => {
    await using system = await startSystem(options);
    const [site] = system.sites;
    await system.addHotel('old', ['hall']);
    const oldPosition = (await site.admin.post('/bookings').send(booking(9)).expect(201)).get('roomlog-position') ?? '';
    const oldToken = system.adminToken;
    await system.stop();

    await discardLog(system);
    await system.start();

    expect(site.service.output).toContain('mirrors another log, and is being rebuilt');
    expect(await site.list('/hotels')).toEqual([]);
    expect(await site.list('/bookings')).toEqual([]);
    await site.as(oldToken).get('/hotels').expect(401);
    const stale = await site.admin.get('/hotels').set('roomlog-position', oldPosition);
    expect(stale).toMatchObject({ status: 409, body: { code: 'log-replaced' } });
    await expect(site.stream({}, { lastEventId: oldPosition })).rejects.toThrow(/^409 .*log-replaced/);
    // The old snapshots are still there, and would have this time taken.
    await system.addHotel('new', ['hall']);
    await site.admin.post('/bookings').send(booking(9)).expect(201);
  });

  test.skipIf(skip)('snapshots can be deleted, damaged, mixed up or out of date', async () => {
    await using system = await startSystem(options);
    await system.addHotel('grand', ['hall']);
    const [aggregator] = system.aggregators;
    const folder = join(aggregator.dataFolder, 'snapshots');
    const ids: string[] = [];
    let oldest: Buffer[] | undefined;
    const flip = (bytes: Buffer) => bytes.map((byte, index) => (index === bytes.length - 40 ? byte ^ 1 : byte));
    const mishaps: ((bytes: Buffer, index: number, all: Buffer[]) => Uint8Array | undefined)[] = [
      (bytes) => bytes,
      () => undefined,
      (bytes) => bytes.subarray(0, bytes.length / 2),
      flip,
      (_, index, all) => all.at(index - 1),
      (_, index) => oldest?.[index],
    ];

    for (const mishap of mishaps) {
      ids.push((await system.admin.post('/bookings').send(booking(ids.length)).expect(201)).body.id);
      await aggregator.stop();
      const files = (await readdir(folder)).sort().map((name) => join(folder, name));
      const contents = await Promise.all(files.map((file) => readFile(file)));
      expect(files).toHaveLength(system.log.partitions);
      oldest ??= contents;
      for (const [index, file] of files.entries()) {
        const bytes = mishap(contents[index] ?? Buffer.of(), index, contents);
        await (bytes ? writeFile(file, bytes) : rm(file));
      }
      await aggregator.start();

      for (const [hour, bookingId] of ids.entries()) {
        const { body } = await system.admin.post('/bookings').send(booking(hour));
        expect(body).toMatchObject({ code: 'room-taken', clash: { bookingId } });
      }
    }
    expect((await system.sites[0].list('/bookings')).map(({ id }) => id)).toEqual(ids);
  });
});
