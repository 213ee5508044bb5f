import { chromium, type Browser } from 'playwright-core';
import { afterEachFile } from '../system/each-file.js';
import { LAUNCH_OPTIONS } from './launch-options.js';

/** For `describe.skipIf` and `test.skipIf`. */
export const noBrowser: boolean = LAUNCH_OPTIONS.executablePath === undefined;

if (noBrowser) {
  const notice = 'The browser tests cannot run. Install chromium, or name a browser in ROOMLOG_TEST_CHROMIUM.';
  if (process.env.CI === 'true') throw new Error(notice);
  console.warn(`SKIPPED: ${notice}`);
}

/** A page lives for seconds, which is too short to repay optimising its code. */
const BRIEF = '--js-flags=--max-opt=1 --single-threaded-gc';

let browser: Promise<Browser> | undefined;
afterEachFile(async () => {
  const closing = browser;
  browser = undefined;
  await (await closing)?.close();
});

/** One for all the tests of a file. */
export function sharedBrowser(): Promise<Browser> {
  return (browser ??= chromium.launch({ ...LAUNCH_OPTIONS, args: [...LAUNCH_OPTIONS.args, BRIEF] }));
}
