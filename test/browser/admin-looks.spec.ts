import { expect, test } from 'vitest';
import { startSystem } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';

const SECTIONS = {
  Rooms: ['Edit Oak', 'Photos of Cedar'],
  'Room types': [],
  Hotels: ['Add a hotel'],
  Users: ['Add a user'],
};

test.skipIf(noBrowser).each([
  ['desk', 'light'],
  ['phone', 'dark'],
] as const)('every admin page fits a %s, and axe finds nothing in the %s', async (viewport, colourScheme) => {
  await using system = await startSystem({ sites: 1, partitions: 2, sample: true });
  const page = await openPage(system.sites[0], '/admin', { viewport, colourScheme });
  async function inspect(name: string) {
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(page.viewportSize()?.width);
    await expectAccessible(page);
    await shoot(page, `admin-${viewport}-${name.toLowerCase().replaceAll(' ', '-')}`);
  }

  for (const [section, dialogs] of Object.entries(SECTIONS)) {
    await page.getByRole('link', { name: section, exact: true }).click();
    await page.getByRole('columnheader', { name: section.slice(0, -1), exact: true }).waitFor();
    await inspect(section);
    for (const name of dialogs) {
      await page.getByRole('button', { name, exact: true }).click();
      await page.getByRole('dialog').waitFor();
      await inspect(name);
      await page.keyboard.press('Escape');
    }
  }
  await page.getByRole('link', { name: 'Approvals' }).click();
  await page.getByText('2 requests compete').waitFor();
  await inspect('Approvals');
  const tab = await page.getByRole('link', { name: 'Admin' }).boundingBox();
  expect(tab!.x + tab!.width).toBeLessThan(page.viewportSize()!.width);
  for (const [name, search] of Object.entries({ Hotel: '', Room: '&room=london-wren' })) {
    await page.goto(`/admin/rules?hotel=london${search}`);
    await page.getByText('Christmas Day').waitFor();
    await inspect(`${name} rules`);
  }
});
