import { readFile } from 'node:fs/promises';
import type { Locator, Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { recordsIn, rowsIn } from '../api/exported.js';
import { eventsIn } from '../api/feed-reader.js';
import { book, freshDay, useHotelChain } from '../api/hotel-chain.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';

async function saved(page: Page, control: Locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

const openMenu = (page: Page) => page.getByRole('button', { name: 'Export' }).click();
const choose = (page: Page, name: string) => saved(page, page.getByRole('menuitem', { name }));

describe.skipIf(noBrowser)('exports', () => {
  const chain = useHotelChain({ sites: 1 });
  const day = freshDay();

  beforeAll(async () => {
    await book(chain.admin, { title: 'Board lunch', ...day('12:00', '13:00') });
    await book(chain.admin, { roomId: 'birch', title: 'Wine tasting', ...day('17:00', '19:00') });
    await book(chain.admin, { title: 'Retreat', ...freshDay()('09:00', '17:00') });
  });

  test('a search is saved as a workbook, and a booking goes into a calendar', async () => {
    const page = await openPage(chain.system.sites[0], '/bookings?q=wine');
    await page.getByText('Wine tasting').waitFor();
    await openMenu(page);
    await expectAccessible(page);
    await shoot(page, 'export-bookings');

    const workbook = await choose(page, 'Excel');
    expect(workbook.name).toBe('bookings-berlin.xlsx');
    expect(await rowsIn(workbook.bytes)).toMatchObject([{ Title: 'Wine tasting' }]);

    await page.getByRole('link', { name: 'Wine tasting' }).click();
    const calendar = await saved(page, page.getByRole('button', { name: 'Add to calendar' }));
    expect(eventsIn(String(calendar.bytes))).toMatchObject([{ summary: 'Wine tasting', location: 'Room birch' }]);
    await shoot(page, 'export-add-to-calendar');
  });

  test("in German, the timeline's day comes with semicolons, as do the rooms on a phone", async () => {
    const page = await openPage(chain.system.sites[0], `/?date=${day.date}`, {
      locale: 'de-DE',
    });
    await page.getByText('Board lunch').waitFor();
    await openMenu(page);
    await shoot(page, 'export-timeline');

    const { name, bytes } = await choose(page, 'CSV');
    expect(name).toBe(`bookings-berlin-${day.date}.csv`);
    expect(recordsIn(bytes, ';').map(({ Title }) => Title)).toEqual(['Board lunch', 'Wine tasting']);

    await page.setViewportSize({ width: 390, height: 844 });
    await page.goto('/admin/rooms');
    await openMenu(page);
    await shoot(page, 'export-rooms-phone');
    expect(recordsIn((await choose(page, 'CSV')).bytes, ';')).toHaveLength(3);
    expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
  });
});
