import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { makeFeed } from '../api/feed-reader.js';
import type { System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, startChain } from './front-desk.js';

describe.skipIf(noBrowser)('calendar feeds', () => {
  let system: System;
  beforeAll(async () => void (system = await startChain({ sites: 1, partitions: 2 })));
  afterAll(() => system[Symbol.asyncDispose]());

  test('a member makes one from a room, is given its address, and revokes it', async () => {
    const user = await system.addUser({ role: 'member' });
    const page = await openPage(system.sites[0], '/?hotel=tokyo&view=month&room=fuji', { user });

    await page.getByRole('link', { name: 'Show Fuji in my calendar' }).click({ trial: true });
    await shoot(page, 'feeds-way-in');
    await page.getByRole('link', { name: 'Show Fuji in my calendar' }).click();
    expect(await page.getByRole('checkbox', { name: 'With private details' }).isChecked()).toBe(false);
    await expectAccessible(page);
    await shoot(page, 'feeds-form');
    await button(page, 'Make the feed').click();

    const url = await page.getByRole('textbox', { name: 'Address of Fuji' }).inputValue();
    expect(await (await fetch(url)).text()).toContain('X-WR-CALNAME:Fuji');
    expect(await page.getByRole('link', { name: 'Subscribe' }).getAttribute('href')).toBe(
      url.replace('http', 'webcal'),
    );
    await button(page, 'New feed').click();
    await button(page, 'Make the feed').click();
    await page.getByRole('textbox', { name: 'Address of My bookings' }).waitFor();
    await expectAccessible(page);
    await shoot(page, 'feeds');
    await page.getByRole('group', { name: 'Fuji' }).getByRole('button', { name: 'Revoke' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
    await page.getByRole('group', { name: 'Fuji' }).waitFor({ state: 'detached' });
    expect((await fetch(url)).status).toBe(404);
  });

  test("an admin, on a phone, makes one of a colleague, and revokes another's", async () => {
    const user = await system.addUser({ role: 'desk' });
    const { path } = await makeFeed(user.agent, { kind: 'hotel', subjectId: 'tokyo', sight: 'own' });
    const page = await openPage(system.sites[0], '/', { viewport: 'phone', colourScheme: 'dark' });

    await page.getByRole('button', { name: 'Account of' }).click();
    await page.getByRole('menuitem', { name: 'Calendar feeds' }).click();
    await button(page, 'New feed').click();
    await page.getByRole('radio', { name: "A colleague's bookings" }).check();
    await page.getByPlaceholder("A colleague's name").click();
    await page.getByRole('option', { name: user.name }).click();
    await button(page, 'Make the feed').click();
    await page.getByRole('textbox', { name: `Address of Bookings of ${user.name}` }).waitFor();
    await expectAccessible(page);
    await shoot(page, 'feeds-phone');
    const theirs = page.getByRole('group', { name: 'All rooms of' });
    await theirs.getByRole('button', { name: 'Revoke' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();

    await theirs.waitFor({ state: 'detached' });
    await system.sites[0].root.get(path).expect(404);
  });
});
