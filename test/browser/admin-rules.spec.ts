import type { Locator, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { book, freshDay, useHotelChain } from '../api/hotel-chain.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';

const press = (page: Page | Locator, name: string) => page.getByRole('button', { name, exact: true }).click();
const group = (page: Page, name: string) => page.getByRole('group', { name, exact: true });

/** Presses a button, and gives the body of the change that this sends. */
async function sentBy(page: Page, name: string) {
  const [answer] = await Promise.all([
    page.waitForResponse((each) => each.request().method() === 'PATCH'),
    press(page, name),
  ]);
  expect(answer.status()).toBe(200);
  return answer.request().postDataJSON();
}

describe.skipIf(noBrowser)('booking rules', () => {
  const chain = useHotelChain({ sites: 1 });
  const asManager = async (path: string, hotelId: string) =>
    openPage(chain.system.sites[0], path, { user: await chain.user('manager', hotelId) });

  test("a manager sets a hotel's rules, is shown the booking that a closure touches, and finds it under Conflicts", async () => {
    const day = freshDay();
    const { id } = await book(chain.admin, { roomId: 'fuji', title: 'Tea tasting', ...day('10:00', '11:00') });
    const page = await asManager('/admin/rules', 'tokyo');

    await page.getByRole('switch', { name: 'Always open' }).press('Space');
    await group(page, 'Monday').getByLabel('From').fill('07:30');
    await press(page, 'Use the hours of Monday on every open day');
    await group(page, 'Saturday').getByRole('checkbox').check();
    await group(page, 'Sunday').getByRole('checkbox').check();
    await group(page, 'Sunday').getByLabel('To').fill('12:00');
    await press(page, 'Add a closure');
    await page.getByLabel('Name', { exact: true }).fill('Renovation');
    await page.getByLabel('First day').fill('2020-01-01');
    await page.getByLabel('Last day').fill(day.date);
    await expectAccessible(page);
    await shoot(page, 'rules-closure');
    await press(page, 'Add');
    await page.getByRole('textbox', { name: 'Notice' }).fill('99999');
    await press(page, 'Save');
    await group(page, 'Notice').getByText('This is too long.').waitFor();
    await page.getByRole('textbox', { name: 'Notice' }).fill('1.5');
    await page.getByRole('combobox', { name: 'Site that takes check-ins' }).fill('ginza');
    await press(page, 'Save');

    const dialog = page.getByRole('dialog');
    await dialog.getByText('One booking would conflict').waitFor();
    expect(await dialog.innerText()).toMatch(/No booking is cancelled[^]*Tea tasting[^]*Closed/);
    expect((await chain.admin.get('/hotels/tokyo')).body.policy).toBeUndefined();
    await expectAccessible(page);
    await shoot(page, 'rules-touched');
    expect(await sentBy(page, 'Save anyway')).toEqual({
      site: 'ginza',
      policy: {
        openingHours: [
          { days: ['mon', 'tue', 'wed', 'thu', 'fri', 'sat'], from: '07:30', to: '18:00' },
          { days: ['sun'], from: '07:30', to: '12:00' },
        ],
        closures: [
          { name: 'Renovation', start: '2020-01-01', end: new Date(`${day.date}T24:00Z`).toISOString().slice(0, 10) },
        ],
        noticeMinutes: 90,
      },
    });
    await dialog.getByText('Saved. One booking now conflicts').waitFor();
    await press(page, 'Done');

    await page.getByRole('link', { name: 'Conflicts' }).click();
    expect(await page.getByRole('link', { name: 'Tea tasting' }).getAttribute('href')).toContain(`/bookings/${id}`);
    await expectAccessible(page);
    await shoot(page, 'conflicts');
    await chain.admin.delete(`/bookings/${id}`).expect(200);
    await page.getByText('No booking conflicts with the rules').waitFor();
  });

  test('a room shows what it inherits, and lifts, overrides or follows each rule', async () => {
    const policy = { longestMinutes: 240, horizonDays: 90 };
    await chain.admin.patch('/hotels/berlin').send({ policy }).expect(200);
    await chain.admin
      .patch('/rooms/alder')
      .send({ policy: { horizonDays: 14, offerMinutes: 30 } })
      .expect(200);
    const member = await chain.user('member');
    const page = await asManager('/admin/rooms', 'berlin');
    await press(page, 'Rules of Room alder');

    await group(page, 'Longest booking').getByLabel('As the hotel: 4 hours').uncheck();
    await page.getByRole('textbox', { name: 'Longest booking' }).clear();
    await group(page, 'Booking horizon').getByLabel('As the hotel: 90 days').check();
    await group(page, 'Who may book').getByLabel('As the hotel: Everyone').uncheck();
    await page.getByRole('combobox', { name: 'Who may book' }).click();
    await page.getByRole('option', { name: 'Managers only' }).click();
    await group(page, 'Named bookers').getByLabel('As the hotel: Nobody').uncheck();
    await page.getByPlaceholder('Type a name').fill(member.name);
    await page.getByRole('option', { name: member.name, exact: true }).click();
    await page.getByRole('link', { name: 'Timeline' }).click();
    await press(page, 'Stay');
    await shoot(page, 'rules-room');

    expect(await sentBy(page, 'Save')).toEqual({
      policy: { longestMinutes: 'none', horizonDays: null, bookableBy: 'manager', namedBookers: [member.id] },
    });
    await page.getByText('Not saved yet').waitFor({ state: 'hidden' });
    await group(page, 'Named bookers').getByText(member.name).waitFor();
  });

  test('a room gets buffers and layouts, after a look at the bookings that lie too close', async () => {
    const day = freshDay();
    await book(chain.admin, { roomId: 'birch', ...day('09:00', '10:00') });
    await book(chain.admin, { roomId: 'birch', ...day('10:00', '11:00') });
    const page = await asManager('/admin/rooms', 'berlin');
    await press(page, 'Edit Room birch');

    await page.getByLabel('Set-up').fill('15');
    await page.getByRole('checkbox', { name: 'Banquet' }).press('Space');
    await press(page, 'Save');
    await group(page, 'Banquet').getByText('Enter the number of seats.').waitFor();
    await group(page, 'Banquet').getByLabel('Seats').fill('8');
    await group(page, 'Banquet').getByLabel('Tear-down').fill('45');
    await press(page, 'Save');
    await page.getByText('would conflict with this change').waitFor();
    await press(page, 'Back');
    await press(page, 'Save');

    expect(await sentBy(page, 'Save anyway')).toEqual({
      setupMinutes: 15,
      layouts: { banquet: { capacity: 8, teardownMinutes: 45 } },
    });
    await press(page, 'Done');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
  });
});
