import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../system/scratch-folder.js';
import { startSystem } from '../system/start-system.js';
import { WEB_FOLDER } from '../system/topology.js';
import { noBrowser, openPage, shoot } from './browser.js';
import { LAUNCH_OPTIONS } from './launch-options.js';

const controlled = (page: Page) =>
  expect.poll(() => page.evaluate('Boolean(navigator.serviceWorker.controller)')).toBe(true);
const accountPage = (page: Page) => page.getByRole('heading', { name: 'Change password' }).waitFor();

async function edit(file: string, change: (text: string) => string) {
  await writeFile(file, change(await readFile(file, 'utf8')));
}

describe.skipIf(noBrowser)('the installed app', () => {
  test('is one that the browser offers to install', async () => {
    await using system = await startSystem();
    // Nothing can be installed in the private profiles of the other tests.
    await using profile = await chromium.launchPersistentContext(scratchFolder(), LAUNCH_OPTIONS);
    const page = await profile.newPage();
    await page.goto(system.sites[0].url);
    await controlled(page);
    const devtools = await profile.newCDPSession(page);

    expect((await devtools.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);
    expect((await devtools.send('Page.getAppManifest')).data).toContain('"purpose":"maskable"');
  });

  test('keeps no answer of the API, starts while every site is down, and carries on once one is up', async () => {
    await using system = await startSystem({ failover: true });
    const page = await openPage(system.sites[0], '/account', { serviceWorkers: true });
    await controlled(page);
    await page.reload();
    await accountPage(page);
    const kept = await page.evaluate<string[]>(`caches.keys()
      .then((names) => Promise.all(names.map(async (name) => (await caches.open(name)).keys())))
      .then((requests) => requests.flat().map(({ url }) => new URL(url).pathname))`);
    expect(kept).toContain('/index.html');
    expect(kept.filter((path) => path.startsWith('/api/'))).toEqual([]);

    await system.sites[0].service.stop();
    await page.reload();
    await page.getByText('No site can be reached').waitFor();
    await shoot(page, 'no-site');

    await system.sites[0].service.start();
    await accountPage(page);
  });

  test('offers a new release, and runs it after a click', async () => {
    const webFolder = scratchFolder();
    await cp(WEB_FOLDER, webFolder, { recursive: true });
    await using system = await startSystem({ webFolder });
    const page = await openPage(system.sites[0], '/account', { serviceWorkers: true });
    await controlled(page);

    await writeFile(join(webFolder, 'assets/next.js'), 'document.body.append("The next release");');
    await edit(join(webFolder, 'index.html'), (html) => html.replace(/src="[^"]+"/, 'src="/assets/next.js"'));
    await edit(join(webFolder, 'sw.js'), (script) => `${script}\n// The next release`);
    await page.evaluate('document.dispatchEvent(new Event("visibilitychange"))');
    await page.getByRole('button', { name: 'Reload' }).click();

    await page.getByText('The next release').waitFor();
  });
});
