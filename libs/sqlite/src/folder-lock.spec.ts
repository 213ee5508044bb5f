import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FolderInUseError, lockFolder } from './folder-lock.js';
import { closedAfterTest, scratchFolder } from './testing/scratch.js';

test('a folder has one holder at a time', async () => {
  const folder = scratchFolder();
  const first = closedAfterTest(await lockFolder(folder));

  await expect(lockFolder(folder)).rejects.toThrow(FolderInUseError);
  await first.close();
  await expect(lockFolder(folder).then(closedAfterTest)).resolves.toBeDefined();
});

test("a new folder is its owner's alone", async () => {
  const folder = join(scratchFolder(), 'new', 'data');

  closedAfterTest(await lockFolder(folder));

  expect((await stat(folder)).mode & 0o777).toBe(0o700);
});
