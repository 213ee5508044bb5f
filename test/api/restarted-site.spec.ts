import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Store } from '../../apps/site/src/replica/store.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { book, listed } from './hotel-chain.js';

test('a site knows what is free from its snapshot and the decisions since, and reads every booking only without one', async () => {
  await using system = await startSystem({ sites: 1 });
  await system.addHotel('berlin', ['alder', 'birch', 'cedar', 'elm']);
  const snapshot = join(system.sites[0].service.dataFolder, 'snapshots', `site-${system.sites[0].name}`);
  using reads = vi.spyOn(Store.prototype, 'read');
  const restart = async (meanwhile: () => Promise<unknown>) => {
    await system.stop();
    await meanwhile();
    reads.mockClear();
    await system.start();
    const readAll = reads.mock.calls.some(([sql]) => sql.includes('GROUP BY +roomId'));
    return { readAll, free: await listed(system.admin, '/availability', hours(9, 10)) };
  };
  let old: Buffer;

  const first = await book(system.admin, { roomId: 'alder', ...hours(9, 10) });
  expect(await restart(async () => (old = await readFile(snapshot)))).toEqual({
    readAll: false,
    free: ['birch', 'cedar', 'elm'],
  });

  // As after a crash. One booking takes the place of another, which moves on twice.
  for (const roomId of ['birch', 'cedar']) await system.admin.patch(`/bookings/${first.id}`).send({ roomId });
  await book(system.admin, { roomId: 'alder', ...hours(9, 10) });
  const dropped = await book(system.admin, { roomId: 'elm', ...hours(9, 10) });
  await system.admin.delete(`/bookings/${dropped.id}`);
  expect(await restart(() => writeFile(snapshot, old))).toEqual({ readAll: false, free: ['birch', 'elm'] });

  expect(await restart(() => rm(snapshot))).toEqual({ readAll: true, free: ['birch', 'elm'] });
});
