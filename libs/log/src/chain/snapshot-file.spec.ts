import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../sqlite/src/testing/scratch.js';
import { SnapshotFile } from './snapshot-file.js';

Logger.overrideLogger(false);

test('a snapshot that cannot be put in place leaves nothing behind', async () => {
  const folder = scratchFolder();
  await mkdir(join(folder, 'taken'));

  await new SnapshotFile<string>(join(folder, 'taken'), 1).save('state');

  expect(await readdir(folder)).toEqual(['taken']);
});
