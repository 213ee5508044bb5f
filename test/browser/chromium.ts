import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import { afterAll } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const folders = (process.env.PATH ?? '').split(delimiter);

const executablePath =
  process.env.ROOMLOG_TEST_CHROMIUM ||
  NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) => existsSync(file));

/** For `describe.skipIf` and `test.skipIf`. */
export const noBrowser: boolean = executablePath === undefined;

if (noBrowser) {
  const notice = 'The browser tests cannot run. Install chromium, or name a browser in ROOMLOG_TEST_CHROMIUM.';
  if (process.env.CI === 'true') throw new Error(notice);
  console.warn(`SKIPPED: ${notice}`);
}

/** The browser talks to the tests' own servers, and to nothing else. */
export const LAUNCH_OPTIONS = {
  executablePath,
  args: [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-domain-reliability',
    '--disable-sync',
    '--disable-gpu',
    '--no-pings',
    '--no-proxy-server',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  ],
};

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** One for all the tests of a file. */
export function sharedBrowser(): Promise<Browser> {
  return (browser ??= chromium.launch(LAUNCH_OPTIONS));
}
