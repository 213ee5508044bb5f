import { Command } from 'commander';
import { chromium, type BrowserContext } from 'playwright-core';
import { LAUNCH_OPTIONS } from '../test/browser/launch-options.js';
import { positive } from './options.js';
import { scratchFolder } from './scratch-folder.js';
import { openDesk } from './timeline/desk.js';
import { LARGE_HOTEL, openLargeHotel } from './timeline/large-hotel.js';
import { busiestWeekday, SAMPLE_HOTEL } from './timeline/sample-day.js';
import { ROOMS } from './workload.js';
import { median } from './median.js';

/** Runs in the page, and gives the time from the start of navigation to the first frame with all its bookings. */
const WATCH = `window.drawn = new Promise((resolve) => {
  const look = () =>
    document.querySelector('[data-booking]') && !document.querySelector('[aria-busy=true]')
      ? setTimeout(() => resolve(performance.now()))
      : requestAnimationFrame(look);
  look();
  setTimeout(() => resolve(null), 60000);
})`;

async function timeOpening(profile: BrowserContext, path: string): Promise<number> {
  await using page = await profile.newPage();
  await page.addInitScript(WATCH);
  await page.goto(path, { waitUntil: 'commit' });
  const milliseconds = await page.evaluate<number | null>('window.drawn');
  if (milliseconds === null) throw new Error(`no booking was drawn at ${path}`);
  return milliseconds;
}

const { bookings, rounds } = new Command('npm run bench:timeline --')
  .description("Times a day's timeline in a very large hotel, beside the sample chain.")
  .option('--bookings <n>', 'bookings in the large hotel', positive, 1_000_000)
  .option('--rounds <n>', 'openings of each, of which the median counts', positive, 9)
  .parse()
  .opts<{ bookings: number; rounds: number }>();

const size = `${ROOMS.length.toLocaleString('en')} rooms, ${bookings.toLocaleString('en')} bookings`;
console.error(`Building the sample chain, and a hotel of ${size}.`);
await using sampleFolder = await scratchFolder();
await using largeFolder = await scratchFolder();
await using sample = await openDesk(sampleFolder.path, '--sample');
const day = await busiestWeekday(sample);
await using large = await openLargeHotel(largeFolder.path, bookings, day);
await using browser = await chromium.launch(LAUNCH_OPTIONS);

const viewport = { width: 1440, height: 900 };
const sides = [
  { name: 'Sample chain', hotel: SAMPLE_HOTEL, profile: await sample.profileIn(browser, { viewport }) },
  { name: size, hotel: LARGE_HOTEL, profile: await large.profileIn(browser, { viewport }) },
].map((side) => ({ ...side, times: [] as number[] }));

// Round 0 fills the browser's cache, so that fetching the app does not hide a difference.
for (let round = 0; round <= rounds; round++) {
  for (const { profile, hotel, times } of sides) {
    const milliseconds = await timeOpening(profile, `/?hotel=${hotel}&date=${day}`);
    if (round > 0) times.push(milliseconds);
  }
}

for (const { name, times } of sides) {
  const spread = `${Math.min(...times).toFixed(0)} to ${Math.max(...times).toFixed(0)}`;
  console.log(`${name.padEnd(34)}${median(times).toFixed(0)} ms (${spread})`);
}
const [small = 0, big = 0] = sides.map(({ times }) => median(times));
console.log(`${'Ratio'.padEnd(34)}${(big / small).toFixed(2)}`);
