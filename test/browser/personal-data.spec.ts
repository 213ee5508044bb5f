import { readFile } from 'node:fs/promises';
import type { Dossier } from '@roomlog/contracts';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { read } from '../api/hotel-chain.js';
import type { System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, field, startChain } from './front-desk.js';
import { bar, book, DAY } from './timeline-page.js';

describe.skipIf(noBrowser)('personal data', () => {
  let system: System;
  beforeAll(async () => {
    system = await startChain();
  });
  afterAll(() => system[Symbol.asyncDispose]());

  const tick = (page: Page, name: string | RegExp) => page.getByRole('checkbox', { name });
  async function erase(page: Page): Promise<void> {
    expect(await button(page, 'Erase for good').isDisabled()).toBe(true);
    await tick(page, 'I understand that this cannot be undone').check();
    await button(page, 'Erase for good').click();
    await page.getByRole('alert', { name: 'Erased' }).waitFor();
  }

  test('an admin finds a customer, downloads what is held, and erases it with a booking that mentions them', async () => {
    const { admin } = system;
    const name = 'Odile Marchetti';
    const own = await book(admin, 'fuji', '09:00', '11:00', {
      title: 'Tasting',
      customer: { name, phone: '+81 3 5550 1234', idNumber: 'X1234567' },
    });
    await book(admin, 'acacia', '09:00', '10:00', {
      title: 'Interview',
      customer: { name, email: 'odile@example.com' },
    });
    const namesake = await book(admin, 'hakone', '09:00', '10:00', { customer: { name: 'Luca Marchetti' } });
    const ticked = await book(admin, 'nikko', '09:00', '10:00', { title: `Farewell for ${name}` });
    const left = await book(admin, 'nikko', '11:00', '12:00', { note: `Ask ${name}` });
    const page = await openPage(system.sites[0], '/admin/personal-data?hotel=tokyo');

    await page.getByRole('searchbox').fill('marchetti');
    await page.keyboard.press('Enter');
    await page.getByText('3 entries found').waitFor();
    for (const entry of await tick(page, name).all()) await entry.check();
    await page.getByRole('link', { name: 'Interview' }).waitFor();
    await tick(page, ticked.id).check();
    await page.getByRole('link', { name: /Farewell/ }).waitFor();
    await expectAccessible(page);
    await shoot(page, 'personal-data-desk');

    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download as JSON').click()]);
    const dossier = JSON.parse(await readFile(await download.path(), 'utf8')) as Dossier;
    expect(dossier.bookings).toHaveLength(3);
    expect(dossier.entries).toContainEqual(expect.objectContaining({ customer: own.customer }));
    expect(page.url() + download.suggestedFilename()).not.toMatch(/marchetti/i);

    await button(page, 'Erase…').click();
    await page.getByText('3 future bookings will lose their name').waitFor();
    await page.getByText('1 booking that mentions them, which you did not tick.').waitFor();
    await expectAccessible(page);
    await shoot(page, 'personal-data-erase');
    await erase(page);

    expect(await page.getByText(name).count()).toBe(0);
    const erased = () =>
      Promise.all([own, ticked, left, namesake].map(async ({ id }) => (await read(admin, id)).erased));
    await expect.poll(erased).toEqual([true, true, undefined, undefined]);
  });

  test('an erased booking reads as erased, and can still be changed', async () => {
    const { id } = await book(system.admin, 'fuji', '13:00', '15:00', { customer: { name: 'Ines Varga' } });
    await system.admin
      .post('/personal-data/erase')
      .send({ bookingIds: [id] })
      .expect(200);
    await expect.poll(() => read(system.admin, id)).toMatchObject({ erased: true });
    const page = await openPage(system.sites[0], `/?hotel=tokyo&date=${DAY}`);

    await bar(page, await read(system.admin, id))
      .getByText('Erased booking')
      .click();
    await page.getByRole('heading', { name: 'Erased booking' }).waitFor();
    await button(page, 'Change').click();
    await field(page, 'Title').fill('Spare slot');
    await button(page, 'Save changes').click();

    await page.getByText('Title changed from “Erased booking” to “Spare slot”').waitFor();
    await shoot(page, 'erased-booking');
  });

  test("a user's form leads there, and the history then names them by their id", async () => {
    const user = await system.addUser({ role: 'member', hotelId: 'tokyo' });
    const { id } = await book(user.agent, 'hakone', '13:00', '14:00');
    const page = await openPage(system.sites[0], '/admin/users?hotel=tokyo', {
      viewport: 'phone',
      colourScheme: 'dark',
    });

    await button(page, `Edit ${user.name}`).click();
    await page.getByRole('link', { name: 'Export or erase their personal data' }).click();
    await page.getByRole('link', { name: 'Review' }).waitFor();
    expect(await tick(page, user.name).isChecked()).toBe(true);
    await expectAccessible(page);
    await shoot(page, 'personal-data-phone');
    await button(page, 'Erase…').click();
    await page.getByText('1 future booking will lose its name').waitFor();
    await shoot(page, 'personal-data-erase-phone');
    await erase(page);

    await expect.poll(() => read(system.admin, id)).toMatchObject({ bookedBy: { name: user.id } });
    await page.goto(`/bookings/${id}`);
    await page.getByText(`Booked by Erased user (${user.id})`).waitFor();
  });

  test("a masked ID number survives a member's change, and is not offered for a new booking", async () => {
    const user = await system.addUser({ role: 'member', hotelId: 'tokyo' });
    const customer = { name: 'Tomas Lindqvist', idNumber: 'P7654321' };
    const { id } = await book(user.agent, 'nikko', '15:00', '16:00', { customer });
    const page = await openPage(system.sites[0], `/bookings/${id}`, { user });

    await button(page, 'Change').click();
    expect(await field(page, 'ID number').inputValue()).toBe('•••321');
    await field(page, 'Phone').fill('555 0100');
    await button(page, 'Save changes').click();
    await expect.poll(async () => (await read(system.admin, id)).customer).toEqual({ ...customer, phone: '555 0100' });

    await page.goto(`/find?hotel=tokyo&start=${DAY}T18:00&end=${DAY}T19:00`);
    await button(page, 'Book Fuji').click();
    await field(page, 'Customer').fill('Tom');
    await page.getByRole('option', { name: /Tomas Lindqvist/ }).click();
    expect(await Promise.all(['Phone', 'ID number'].map((label) => field(page, label).inputValue()))).toEqual([
      '555 0100',
      '',
    ]);
  });

  test("a hotel's admin sets its retention after a warning, but has no page for the chain's personal data", async () => {
    const user = await system.addUser({ role: 'admin', hotelId: 'nairobi' });
    const page = await openPage(system.sites[0], '/admin/personal-data', { user });
    await page.getByText('Your role does not allow this.').waitFor();

    await page.getByRole('link', { name: 'Hotels' }).click();
    await button(page, /^Edit /).click();
    const days = field(page, 'Days to keep personal data');
    expect([await days.inputValue(), await page.getByText('Saving erases data').count()]).toEqual(['0', 0]);
    await days.fill('90');
    await page.getByText('Saving erases data').waitFor();
    await expectAccessible(page);
    await shoot(page, 'retention');
    await button(page, 'Save').click();

    await expect.poll(async () => (await system.admin.get('/hotels/nairobi')).body.retentionDays).toBe(90);
  });
});
