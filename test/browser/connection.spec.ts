import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import type { SiteHandle } from '../system/site-handle.js';
import { ADMIN_PASSWORD, startSystem } from '../system/start-system.js';
import { at } from '../system/times.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';

const DAY = at(7, 0).slice(0, 10);
const TIMELINE = `/?hotel=berlin&date=${DAY}`;

const staleBanner = (page: Page) => page.getByText(/^Reconnecting\. What you see is from \d\d?:\d\d/);
const standIn = (page: Page) => page.getByRole('status', { name: /site-2 stands in/ });
const shown = (page: Page, title: string) => page.getByText(title).first().waitFor();

function book(site: SiteHandle, title: string, hour: number) {
  return site.admin
    .post('/bookings')
    .send({ roomId: 'alder', title, start: at(7, hour), end: at(7, hour + 2) })
    .expect(201);
}

describe.skipIf(noBrowser)('the connection', () => {
  test('says when what it shows is stale, and catches up by itself', async () => {
    await using system = await startSystem({ sites: 2, failover: true });
    const [own, other] = system.sites;
    await system.addHotel('berlin', ['alder']);
    await book(own, 'Before', 9);
    const page = await openPage(own, TIMELINE);
    await shown(page, 'Before');

    await Promise.all([own.service.stop(), other.service.stop()]);
    await staleBanner(page).waitFor();
    await shown(page, 'Before');
    await expectAccessible(page);
    await shoot(page, 'stale');

    await page.context().setOffline(true);
    await own.service.start();
    await book(own, 'Meanwhile', 12);
    await page.context().setOffline(false);
    await shown(page, 'Meanwhile');
    await expect.poll(() => staleBanner(page).count()).toBe(0);
  });

  for (const { name, options, skip } of bothLogs) {
    test.skipIf(skip)(`moves to another site without a new sign-in, and back, ${name}`, async () => {
      await using system = await startSystem({ ...options, sites: 2, partitions: 2, failover: true });
      const [own, other] = system.sites;
      await system.addHotel('berlin', ['alder']);
      await book(own, 'Before', 9);
      const page = await openPage(own, TIMELINE, { colourScheme: 'dark' });
      await shown(page, 'Before');

      await own.service.stop();
      await standIn(page).waitFor();
      await book(other, 'Elsewhere', 12);
      await shown(page, 'Elsewhere');
      await expectAccessible(page);
      await shoot(page, 'other-site-dark');

      await own.service.start();
      await standIn(page).waitFor({ state: 'detached' });
      await other.service.stop();
      await book(own, 'Home again', 15);
      await shown(page, 'Home again');
    });
  }

  test('survives a reload while its own site is down, and writes at the other', async () => {
    await using system = await startSystem({ sites: 2, failover: true });
    const [own, other] = system.sites;
    await system.addHotel('berlin', ['alder']);
    const page = await openPage(own, TIMELINE, { serviceWorkers: true, viewport: 'phone' });
    await expect
      .poll(() => page.evaluate('Boolean(navigator.serviceWorker.controller && localStorage["roomlog.sites"])'))
      .toBe(true);

    await own.service.stop();
    await page.goto('/account');
    await standIn(page).waitFor();
    await page.getByLabel('Current password').fill(ADMIN_PASSWORD);
    await page.getByLabel('New password', { exact: true }).fill('a new password');
    await page.getByLabel('Repeat the new password').fill('a new password');
    await page.keyboard.press('Enter');

    await page.getByText('Your password is changed').waitFor();
    await other.signIn('admin', 'a new password');
    await shoot(page, 'other-site-phone');
  });
});
