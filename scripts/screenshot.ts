// Takes the README's picture: a busy weekday in the sample chain.
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { scratchFolder } from '../bench/scratch-folder.js';
import { ROOT } from '../bench/service.js';
import { openDesk } from '../bench/timeline/desk.js';
import { busiestWeekday, SAMPLE_HOTEL } from '../bench/timeline/sample-day.js';
import { LAUNCH_OPTIONS } from '../test/browser/launch-options.js';

const PICTURE = 'docs/timeline.png';

await using folder = await scratchFolder();
await using desk = await openDesk(folder.path, '--sample');
await using browser = await chromium.launch(LAUNCH_OPTIONS);
const profile = await desk.profileIn(browser, {
  viewport: { width: 1440, height: 844 },
  deviceScaleFactor: 2,
  colorScheme: 'light',
  reducedMotion: 'reduce',
});
// That day's morning is the page's present, whenever this runs.
await profile.clock.setFixedTime(`${await busiestWeekday(desk)}T09:10Z`);

const page = await profile.newPage();
await page.goto(`/?hotel=${SAMPLE_HOTEL}`);
await page.locator('[data-booking]').first().waitFor();
await page.getByText('Boardroom ·').first().waitFor();
await page.evaluate('document.fonts.ready.then(() => {})');
await page.screenshot({ path: join(ROOT, PICTURE) });
console.log(`Wrote ${PICTURE}`);
