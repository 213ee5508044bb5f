import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startSystem, type System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot, type PageOptions } from './browser.js';
import { bar, book, DAY, drawnHours, lane } from './timeline-page.js';

const TOWER = Array.from({ length: 120 }, (_, index) => `t${index + 1}`);

describe.skipIf(noBrowser)('the timeline', () => {
  let system: System;
  beforeAll(async () => {
    system = await startSystem({ sites: 2 });
    await system.addHotel('berlin', ['a', 'b', { id: 'c', typeId: 'hall' }], 'Europe/Berlin');
    await system.addHotel('tower', TOWER);
    await system.addHotel('bare', []);
    await book(system.admin, 'a', '09:00', '10:30', { title: 'Board meeting', customer: { name: 'Inkberry Press' } });
    await book(system.admin, 'c', '2091-05-15T18:00', '2091-05-17T12:00', { title: 'Trade fair' });
  });
  afterAll(() => system[Symbol.asyncDispose]());

  const open = (search: string, options?: PageOptions): Promise<Page> =>
    openPage(system.sites[0], `/?hotel=berlin&${search}`, options);

  test("draws the hotel's times in any browser zone, and a booking from another site without a reload", async () => {
    const page = await open(`date=${DAY}`, { timeZone: 'America/Los_Angeles' });

    expect(await drawnHours(lane(page, 'Room a'))).toEqual([9, 10.5]);
    expect(await drawnHours(lane(page, 'Room c'))).toEqual([0, 24]);
    await page.getByText('Hotel time: Central European Time (Europe/Berlin)').waitFor();

    await book(system.sites[1].admin, 'b', '13:00', '14:00');
    expect(await drawnHours(lane(page, 'Room b'))).toEqual([13, 14]);
  });

  test.for(['light', 'dark'] as const)('has a day, a week and a month, accessible in %s', async (colourScheme) => {
    const page = await open(`date=${DAY}`, { colourScheme });
    const fair = page.getByRole('link', { name: /Trade fair/ });
    await fair.waitFor();
    await expectAccessible(page);

    await page.getByText('Week', { exact: true }).click();
    await page.getByRole('link', { name: /Mon,? 14 May/ }).waitFor();
    await fair.waitFor();
    await expectAccessible(page);

    await page.getByRole('link', { name: /^Room c/ }).click();
    await expect.poll(() => fair.count()).toBe(3);
    expect(page.url()).toMatch(/view=month.*room=c|room=c.*view=month/);
    expect(await drawnHours(lane(page, /17 May/))).toEqual([0, 12]);
    await expectAccessible(page);
  });

  test("steps through dates in the user's locale, filters by type, and returns to the hotel's now", async () => {
    const page = await open(`date=${DAY}`, { locale: 'de-DE' });

    await page.getByRole('button', { name: 'Next day' }).click();
    await page.getByRole('button', { name: /17\. Mai 2091: choose a date/ }).click();
    await page.getByRole('button', { name: 'Dienstag, 15. Mai 2091' }).waitFor();
    await shoot(page, 'timeline-picker');
    await page.getByRole('button', { name: 'Dienstag, 15. Mai 2091' }).click();
    await page.waitForURL(/date=2091-05-15/);

    await page.getByRole('combobox', { name: 'Room type' }).click();
    await page.getByRole('option', { name: 'hall' }).click();
    await lane(page, 'Room a').waitFor({ state: 'detached' });
    expect(await drawnHours(lane(page, 'Room c'))).toEqual([18, 24]);

    await page.clock.setFixedTime('2091-05-16T22:30Z');
    await page.reload();
    await page.getByRole('button', { name: 'Today' }).click();
    await page.getByRole('button', { name: /17\. Mai 2091/ }).waitFor();
    expect(await page.locator('time').textContent()).toMatch(/^0?0:30$/);
  });

  test('explains the days on which the clocks change, and draws bookings across them', async () => {
    await book(system.admin, 'a', '2021-03-28T01:00', '2021-03-28T04:00');
    await book(system.admin, 'a', '2021-10-31T02:30+02:00', '2021-10-31T02:15+01:00');
    // The hotel has this hour, and the browser does not.
    await book(system.admin, 'a', '2021-03-14T02:15', '2021-03-14T02:45');
    const page = await open('date=2021-03-14', { timeZone: 'America/New_York' });
    expect(await drawnHours(lane(page, 'Room a'))).toEqual([2.25, 2.75]);

    await page.goto('/?date=2021-03-28');
    await page.getByText(/clocks go forward: .*2:00\s?–\s?0?3:00 does not exist/).waitFor();
    expect(await drawnHours(lane(page, 'Room a'))).toEqual([1, 4]);
    await shoot(page, 'timeline-clocks');

    await page.goto('/?date=2021-10-31');
    await page.getByText(/clocks go back: .*2:00\s?–\s?0?3:00 happens twice/).waitFor();
    expect(await drawnHours(lane(page, 'Room a'))).toEqual([2.5, 3]);
  });

  test('is an agenda on a phone', async () => {
    const page = await open(`date=${DAY}`, { viewport: 'phone' });

    await page.getByRole('link', { name: /9:00.*10:30.*Board meeting.*Room a · Inkberry Press/ }).waitFor();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    await expectAccessible(page);

    await page.getByRole('button', { name: 'Next day' }).tap();
    await page.getByRole('heading', { name: /17 May/ }).waitFor();
    await page.getByRole('button', { name: 'Next day' }).tap();
    await page.getByText('Nothing is booked').waitFor();
  });

  test('reads and draws only the rooms in sight', async () => {
    const last = await book(system.admin, 't120', '09:00', '10:00');
    const page = await openPage(system.sites[0], `/?hotel=tower&date=${DAY}`);
    await page.getByRole('button', { name: 'Book Room t1', exact: true }).waitFor();
    const asked = await page.evaluate<string[]>(`performance.getEntriesByType('resource').map(({ name }) => name)`);
    const rooms = asked.flatMap((url) => new URL(url).searchParams.get('roomIds')?.split(',') ?? []);
    expect(new Set(rooms)).toEqual(new Set(TOWER.slice(0, 16)));

    await lane(page, 'Room t1').hover();
    await page.mouse.wheel(0, 10_000);
    await bar(page, last).waitFor();
    expect(await page.locator('[data-track]').count()).toBeLessThanOrEqual(32);
  });

  test('has loading, error and empty states', async () => {
    const page = await openPage(system.sites[0], '/?hotel=bare');
    await page.getByText('This hotel has no rooms yet').waitFor();

    let release = (): void => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    await page.route('**/api/v1/bookings?*', (route) => released.then(() => route.abort()));
    await page.goto(`/?hotel=berlin&date=${DAY}`);
    await page.locator('[aria-busy=true]').waitFor();
    await shoot(page, 'timeline-loading');
    release();
    await page.getByText('No site can be reached').waitFor();
    expect(await page.locator('[data-track]').count()).toBe(0);
    await shoot(page, 'timeline-error');

    await page.unrouteAll();
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.getByRole('link', { name: /Board meeting/ }).waitFor();
  });

  test('loads under 300 KB of compressed JavaScript', async () => {
    const page = await open(`date=${DAY}`);
    await page.getByRole('link', { name: /Board meeting/ }).waitFor();

    const sizes = await page.evaluate<number[]>(`performance.getEntriesByType('resource')
      .filter(({ name }) => name.endsWith('.js'))
      .map(({ encodedBodySize }) => encodedBodySize)`);

    expect(sizes.length).toBeGreaterThan(1);
    expect(sizes).not.toContain(0);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);
  });
});
