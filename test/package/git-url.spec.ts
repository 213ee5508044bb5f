import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../system/scratch-folder.js';
import { gitUrl, npmInstall } from './npm.js';
import { tryInstalled } from './try-installed.js';

test('from a git URL it builds itself, and takes a booking', { timeout: 600_000 }, async () => {
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{}');

  await npmInstall(project, await gitUrl());

  await tryInstalled(join(project, 'node_modules/.bin/roomlog'));
});

test('globally from a git URL, it names the flag without which npm leaves a broken link', async () => {
  const prefix = scratchFolder();

  await expect(npmInstall(prefix, '--global', '--prefix', prefix, await gitUrl())).rejects.toThrow(
    'add --install-links',
  );
});
