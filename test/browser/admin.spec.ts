import { randomBytes } from 'node:crypto';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { book, freshDay, useHotelChain } from '../api/hotel-chain.js';
import { expectAccessible, noBrowser, openPage, shoot, type PageOptions } from './browser.js';

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const row = (page: Page, text: string) => page.getByRole('row').filter({ hasText: text });

async function choose(page: Page, name: string, option: string | RegExp) {
  await page.getByRole('combobox', { name, exact: true }).click();
  await page.getByRole('option', { name: option }).click();
}

async function save(page: Page) {
  await press(page, 'Save');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
}

async function retire(page: Page, name: string) {
  await press(page, `Retire ${name}`);
  await press(page, 'Retire');
}

describe.skipIf(noBrowser)('admin', () => {
  const chain = useHotelChain({ sites: 1 });
  const open = (path: string, options?: PageOptions) => openPage(chain.system.sites[0], path, options);
  const stored = async (path: string) => (await chain.admin.get(path)).body;

  test('a hotel is added, renamed and retired, and an id that is taken is said at its field', async () => {
    const page = await open('/admin/hotels');
    await press(page, 'Add a hotel');
    await page.getByLabel('Hotel name').fill('Berlin');
    await press(page, 'Choose the ID yourself');
    await page.getByLabel('ID', { exact: true }).fill('berlin');
    await press(page, 'Save');
    await page.getByText('This ID is taken').waitFor();
    await page.getByLabel('ID', { exact: true }).clear();
    await save(page);

    await press(page, 'Edit Berlin');
    await page.getByLabel('Hotel name').fill('Annex');
    await save(page);
    await retire(page, 'Annex');

    await row(page, 'Annex').waitFor({ state: 'hidden' });
    expect(await stored('/hotels/berlin-2')).toMatchObject({ name: 'Annex', retired: true });
  });

  test('a type is added by the keyboard, and one in use is not retired', async () => {
    const page = await open('/admin/room-types');
    await page.getByRole('button', { name: 'Add a type' }).press('Enter');
    await page.locator('input[data-autofocus]:focus').waitFor();
    await page.keyboard.press('Enter');
    await page.getByText('Enter a name.').waitFor();
    await page.keyboard.type('Roof terrace\n');
    await row(page, 'Roof terrace').waitFor();
    await page.locator('button:focus', { hasText: 'Add a type' }).waitFor();

    await retire(page, 'meeting');

    expect(await page.getByRole('dialog').getByRole('alert').innerText()).toContain('still has rooms');
  });

  test('a room is added with amenities, and its future bookings stop its retirement', async () => {
    const page = await open('/admin?hotel=berlin');
    await press(page, 'Add a room');
    await page.getByLabel('Room name').fill('Elm');
    await choose(page, 'Room type', 'meeting');
    await page.getByLabel('Seats').fill('8');
    await page.getByText('Daylight').click();
    await page.getByLabel('Other amenities').first().fill('Piano');
    await page.keyboard.press('Enter');
    await save(page);
    expect(await stored('/rooms/berlin-elm')).toMatchObject({ capacity: 8, amenities: ['Daylight', 'Piano'] });
    const { id } = await book(chain.admin, { roomId: 'berlin-elm', ...freshDay()('09:00', '10:00') });

    await retire(page, 'Elm');

    expect(await page.getByRole('link', { name: id }).getAttribute('href')).toContain(`/bookings/${id}`);
    await expectAccessible(page);
    await shoot(page, 'admin-retire');
    await chain.admin.delete(`/bookings/${id}`).expect(200);
    await press(page, 'Retire');
    await row(page, 'Elm').waitFor({ state: 'hidden' });
  });

  test('many rooms are paged and searched', async () => {
    await chain.system.addHotel(
      'vegas',
      Array.from({ length: 60 }, (_, index) => `v${index + 1}`),
    );
    const page = await open('/admin/rooms?hotel=vegas');

    await press(page, 'Next page');
    await page.getByText('26–50 of 60').waitFor();
    await page.getByRole('searchbox').fill('V7');

    await expect.poll(() => row(page, 'meeting').allInnerTexts()).toEqual([expect.stringContaining('Room v7')]);
  });

  test('photos are uploaded from a phone, shown and removed, and a file that is none is named', async () => {
    const page = await open('/admin/rooms?hotel=tokyo', { viewport: 'phone' });
    const heavy = await sharp(randomBytes(800 * 500 * 3), { raw: { width: 800, height: 500, channels: 3 } })
      .png()
      .toBuffer();
    await press(page, 'Photos of Room fuji');

    await page.locator('input[type=file]').setInputFiles([
      { name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('not a picture') },
      { name: 'fuji.png', mimeType: 'image/png', buffer: heavy },
    ]);

    await page.getByText('notes.png: Choose a JPEG').waitFor();
    await expect
      .poll(() => page.evaluate(`document.querySelector('[role=dialog] img')?.naturalWidth ?? 0`))
      .toBeGreaterThan(0);
    await press(page, 'Remove photo 1');
    await press(page, 'Remove');
    await page.getByText('No photos yet').waitFor();
  });

  test('a user is added with roles, given a new password and retired', async () => {
    const page = await open('/admin/users?hotel=tokyo');
    await press(page, 'Add a user');
    await page.getByLabel('Full name').fill('Ann Lee');
    await page.getByLabel('Username').fill('admin');
    await page.getByLabel('Password', { exact: true }).fill('first password');
    await press(page, 'Add a role');
    await choose(page, 'Role 2', /^Auditor/);
    await choose(page, 'Where role 2 applies', 'Whole chain');
    await press(page, 'Save');
    await page.getByText('Another user has this username.').waitFor();
    await page.getByLabel('Username').fill('ann');
    await save(page);
    expect(await row(page, 'Ann Lee').innerText()).toMatch(/Front desk · Hotel tokyo\s+Auditor · Whole chain/);

    await press(page, 'Edit Ann Lee');
    await page.getByLabel('New password').fill('second password');
    await save(page);
    const [site] = chain.system.sites;
    const token = await site.signIn('ann', 'second password');
    await retire(page, 'Ann Lee');

    await row(page, 'Ann Lee').waitFor({ state: 'hidden' });
    await site.as(token).get('/sessions/current').expect(401);
  });

  test('offers only what a role allows', async () => {
    const manager = await open('/admin/users', { user: await chain.user('manager') });
    await manager.getByText('Your role does not allow this.').waitFor();
    expect(await manager.getByRole('navigation', { name: 'Admin' }).getByRole('link').allInnerTexts()).toEqual([
      'Rooms',
      'Desks',
      'Rules',
      'Equipment',
      'Floors',
      'Screens',
      'QR codes',
      'Conflicts',
      'Import',
    ]);

    const admin = await open('/admin/hotels', { user: await chain.user('admin') });
    await admin.getByRole('button', { name: 'Edit Hotel berlin' }).waitFor();
    expect(await admin.getByRole('button', { name: /Add|Retire/ }).count()).toBe(0);
  });
});
