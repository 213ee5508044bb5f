import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Store } from '../../apps/site/src/replica/store.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { book, listed } from './hotel-chain.js';

test('a site knows what is free from its snapshot, and reads every booking only if that is out of date', async () => {
  await using system = await startSystem({ sites: 1 });
  await system.addHotel('berlin', ['alder', 'birch', 'cedar']);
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

  await book(system.admin, { roomId: 'alder', ...hours(9, 10) });
  expect(await restart(async () => (old = await readFile(snapshot)))).toEqual({
    readAll: false,
    free: ['birch', 'cedar'],
  });

  await book(system.admin, { roomId: 'birch', ...hours(9, 10) });
  expect(await restart(() => writeFile(snapshot, old))).toEqual({ readAll: true, free: ['cedar'] });
});
