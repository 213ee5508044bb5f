import { describe, expect, test } from 'vitest';
import { startSystem } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';

describe.skipIf(noBrowser)('an empty system', () => {
  test('leads its admin to a first room by the keyboard, and resumes where it was left', async () => {
    await using system = await startSystem({ sites: 1, partitions: 2 });
    const page = await openPage(system.sites[0], '/', { timeZone: 'Europe/Lisbon' });
    const zone = page.getByRole('combobox', { name: 'Time zone' });

    expect(await zone.inputValue()).toBe('Europe/Lisbon');
    await expectAccessible(page);
    await shoot(page, 'welcome');
    await page.keyboard.type('Hôtel Løvø');
    await page.keyboard.press('Tab');
    await page.keyboard.type('new york');
    await expect.poll(() => page.getByRole('option').allTextContents()).toEqual([expect.stringMatching(/New.York/)]);
    await page.keyboard.press('ArrowDown');
    await page.locator('[role=option][data-combobox-selected]').waitFor();
    await page.keyboard.press('Enter');
    await expect.poll(() => zone.inputValue()).toMatch(/America.New.York/);
    await page.getByRole('button', { name: 'Continue' }).press('Enter');
    await page.getByText('Step 2 of 3').waitFor();

    await page.reload();
    await page.getByLabel('Type name').fill('会議室');
    await page.keyboard.press('Enter');
    await page.getByLabel('Room name').fill('Oak');
    await page.getByLabel('Seats').fill('12');
    await page.getByRole('checkbox', { name: 'Projector' }).press('Space');
    await shoot(page, 'welcome-room');
    await page.getByLabel('Seats').press('Enter');

    await page.waitForURL(({ pathname }) => pathname === '/');
    await page.getByRole('main').getByText('Oak').first().waitFor();
    expect(await system.sites[0].list('/hotels')).toMatchObject([{ id: 'hotel-lovo', timeZone: 'America/New_York' }]);
    expect(await system.sites[0].list('/rooms')).toMatchObject([
      { id: 'hotel-lovo-oak', capacity: 12, amenities: ['Projector'] },
    ]);
  });

  test('loads the sample with one tap', async () => {
    await using system = await startSystem({ sites: 1, partitions: 2 });
    const page = await openPage(system.sites[0], '/', { viewport: 'phone', colourScheme: 'dark' });
    await page.getByLabel('Hotel name').waitFor();
    await expectAccessible(page);
    await shoot(page, 'welcome-phone-dark');

    await page.getByRole('button', { name: 'Load the sample' }).tap();

    await page.waitForURL(({ pathname }) => pathname === '/');
    expect(await page.getByRole('combobox', { name: 'Hotel' }).inputValue()).toBe('Larkmere Berlin');
  });
});
