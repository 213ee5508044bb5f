import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ERASURE_MARKER } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { checkArchive } from './archive/check.js';
import { backUpDaily } from './daily.js';
import { restore } from './restore.js';
import { FIRST, History } from './testing/history.js';

const may = (day: number) => `2031-05-0${day}`;
const named = (day: number, log = 'first') => `daily-${may(day)}-${log}.roomlog`;

async function rotating(keep: number) {
  const history = await History.opened();
  const folder = join(history.folder, 'backups');
  return {
    history,
    folder,
    on: (day: number, { open } = history) => backUpDaily(open, { folder, keep }, may(day)),
    kept: async () => (await readdir(folder)).sort(),
  };
}

test('there is one backup for each day, and the newest are kept', async () => {
  const { on, kept } = await rotating(3);
  for (const day of [1, 2, 3, 6]) expect(await on(day)).toMatchObject({ decisions: 1 });
  expect(await on(6)).toBeUndefined();
  expect(await kept()).toEqual([named(2), named(3), named(6)]);
});

test('a failure rotates nothing out', async () => {
  const { history, on, kept } = await rotating(1);
  await on(1);
  await history.log.erase(FIRST, [await history.store(FIRST, 'Review')], ERASURE_MARKER);
  await expect(on(2)).rejects.toThrow('no decision erased');
  expect(await kept()).toEqual([named(1)]);
});

test("it clears its own leftovers, and deletes nothing else, nor another log's backups", async () => {
  const { folder, on, kept } = await rotating(1);
  const others = ['before-upgrade.roomlog', 'mine.roomlog.0123abcd.part', `${named(1)}.copy`, named(1, 'lost')];
  await mkdir(folder);
  for (const name of [...others, named(1), `${named(1)}.0123abcd.part`]) await writeFile(join(folder, name), '');
  await on(2);
  expect(await kept()).toEqual([...others, named(2)].sort());
});

test('a restored log rotates out the backups from before its restore', async () => {
  const { folder, on, kept } = await rotating(1);
  await on(1);
  const restored = await History.empty();
  await restore(await checkArchive(join(folder, named(1))), restored.log);
  await on(2, restored);
  expect(await kept()).toEqual([named(2)]);
});

test('a backup that a wrong clock dated ahead does not stay for ever', async () => {
  const { on, kept } = await rotating(2);
  for (const day of [9, 1, 2]) await on(day);
  expect(await kept()).toEqual([named(1), named(2)]);
});
