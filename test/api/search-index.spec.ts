import { join } from 'node:path';
import { DataSource } from 'typeorm';
import { expect, test } from 'vitest';
import { discardLog } from '../system/replace-log.js';
import type { SiteHandle } from '../system/site-handle.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { book, listed } from './hotel-chain.js';

async function indexedAt({ service, name }: SiteHandle): Promise<string[]> {
  const database = join(service.dataFolder, `search-${name}.sqlite`);
  const file = await new DataSource({ type: 'sqlite', database }).initialize();
  const rows = await file.query<{ id: string }[]>('SELECT id FROM entry').finally(() => file.destroy());
  return rows.map(({ id }) => id);
}

test('the index catches up by itself, and goes on from its checkpoint after a restart', async () => {
  await using system = await startSystem({ sites: 1 });
  await system.addHotel('berlin', ['alder']);
  expect(await listed(system.admin, '/bookings', { q: 'heron' })).toEqual([]);
  const first = await book(system.admin, { title: 'Heron one', ...hours(9, 10) });
  await expect.poll(() => indexedAt(system.sites[0])).toEqual([first.id]);
  const second = await book(system.admin, { title: 'Heron two', ...hours(10, 11) });

  await system.stop();
  await system.start();

  expect(await listed(system.admin, '/bookings', { q: 'heron' })).toEqual([first.id, second.id]);
});

test("another log's index is dropped", async () => {
  await using system = await startSystem({ sites: 1 });
  const bookOnly = async (title: string) => {
    await system.addHotel('berlin', ['alder']);
    const { id } = await book(system.admin, { title, ...hours(9, 10) });
    expect(await listed(system.admin, '/bookings', { q: title })).toEqual([id]);
  };
  await bookOnly('Heron');

  await system.stop();
  await discardLog(system);
  await system.start();
  await bookOnly('Egret');

  expect(await listed(system.admin, '/bookings', { q: 'heron' })).toEqual([]);
});
