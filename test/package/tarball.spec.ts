import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../system/scratch-folder.js';
import { npmInstall, ROOT, run } from './npm.js';
import { tryInstalled } from './try-installed.js';

test(
  'the tarball has the build and no source, installs globally, and takes a booking',
  { timeout: 300_000 },
  async () => {
    const folder = scratchFolder();
    // Without scripts, as other tests are running this build. The install from git builds its own.
    const { stdout } = await run(ROOT, ['npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', folder]);
    const [{ filename, files }] = JSON.parse(stdout) as [{ filename: string; files: { path: string }[] }];
    const paths = files.map(({ path }) => path);

    expect(paths).toEqual(
      expect.arrayContaining([
        'LICENSE',
        'dist/apps/cli/licences.txt',
        'dist/apps/web/licences.txt',
        'docs/openapi.json',
      ]),
    );
    expect(paths.filter((path) => /^(apps|libs|test|bench|dist\/bench)\/|\.map$/.test(path))).toEqual([]);

    await npmInstall(folder, '--global', '--prefix', folder, '--allow-scripts=sqlite3', `./${filename}`);
    await tryInstalled(join(folder, 'bin/roomlog'));
  },
);
