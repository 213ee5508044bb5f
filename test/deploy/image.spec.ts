import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../system/scratch-folder.js';
import { expectToBook, PASSWORD, siteAt } from './booking.js';
import { buildImage, isIgnored } from './build-image.js';
import { IMAGE } from './dockerfile.js';
import { Host } from './host.js';

test(
  "the Dockerfile's steps give an image whose command serves the app and takes a booking",
  { timeout: 600_000 },
  async () => {
    const root = await buildImage(scratchFolder());
    expect(existsSync(join(root, 'app/node_modules/typescript'))).toBe(false);

    const container = new Host({ ...IMAGE.variables, ROOMLOG_ADMIN_PASSWORD: PASSWORD }, undefined, root);
    container.start([...IMAGE.entrypoint, ...IMAGE.command], IMAGE.volume);
    await container.until(() => container.run(IMAGE.healthCheck));

    const url = `http://${container.address}:3000`;
    expect(await (await fetch(url, { headers: { accept: 'text/html' } })).text()).toContain('<div id="app">');
    await expectToBook(siteAt(url));
    expect(await container.stop(), container.output).toBe(0);
    expect(existsSync(join(root, IMAGE.volume, 'data/log.sqlite'))).toBe(true);
    await expect(container.run(IMAGE.healthCheck)).rejects.toThrow('fetch failed');
  },
);

test('the image names a user other than root, and is sent no data or secret', async () => {
  const ignores = await isIgnored();

  expect(IMAGE.user).toMatch(/^[1-9]\d*:[1-9]\d*$/);
  expect(['data/log.sqlite', 'deploy/.env', 'apps/web/.env', '.git/config'].filter((path) => !ignores(path))).toEqual(
    [],
  );
});
