import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first is Chromium without its windows and services, which takes far less time. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const folders = (process.env.PATH ?? '').split(delimiter);

const executablePath =
  process.env.ROOMLOG_TEST_CHROMIUM ||
  NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) => existsSync(file));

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
