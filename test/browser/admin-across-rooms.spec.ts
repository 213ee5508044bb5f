import type { Locator, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { book, freshDay, read, useHotelChain } from '../api/hotel-chain.js';
import { expectAccessible, noBrowser, openPage, shoot, type PageOptions } from './browser.js';
import { inDialog } from './history-page.js';

const press = (page: Page | Locator, name: string) => page.getByRole('button', { name, exact: true }).click();

const setVisibility = (page: Page, state: 'hidden' | 'visible') =>
  page.evaluate(`Object.defineProperty(document, 'visibilityState', { value: '${state}', configurable: true });
    document.dispatchEvent(new Event('visibilitychange'))`);

describe.skipIf(noBrowser)('managing across rooms', () => {
  const chain = useHotelChain({ sites: 1 });
  const stored = async (path: string) => (await chain.admin.get(path)).body;
  const open = (path: string, options?: PageOptions) => openPage(chain.system.sites[0], path, options);
  async function openListening(options: PageOptions): Promise<Page> {
    const page = await open('about:blank', options);
    await Promise.all([page.waitForResponse(/\/stream\?/), page.goto('/')]);
    return page;
  }

  test("a manager makes a hall, a stock and members' limits, and a booking shows what it takes", async () => {
    const page = await open('/admin/rooms', { user: await chain.user('manager') });
    await press(page, 'Add a room');
    await page.getByLabel('Room name').fill('Grove');
    await page.getByRole('textbox', { name: 'Seats' }).fill('20');
    await page.getByRole('combobox', { name: 'Sections' }).click();
    for (const name of ['Room alder', 'Room birch']) await page.getByRole('option', { name }).click();
    await page.keyboard.press('Tab');
    await shoot(page, 'admin-hall');
    await press(page, 'Save');
    await page.getByText('Hall of Room alder, Room birch').waitFor();

    await page.getByRole('link', { name: 'Equipment' }).click();
    await press(page, 'Add equipment');
    await page.getByLabel('Item').fill('Projector');
    await page.getByLabel('In stock').fill('3');
    await expectAccessible(page);
    await shoot(page, 'admin-stock-form');
    await press(page, 'Save');
    await page.getByRole('row', { name: 'Projector 3' }).waitFor();
    await shoot(page, 'admin-stock');

    await page.getByRole('link', { name: 'Rules' }).click();
    await page.getByRole('textbox', { name: 'Bookings a day' }).fill('2');
    await page.getByRole('textbox', { name: 'Time a week' }).fill('7.5');
    await press(page, 'Save');
    await page.getByText('are saved').waitFor();
    expect((await stored('/hotels/berlin')).policy).toEqual({ bookingsPerDay: 2, minutesPerWeek: 450 });

    const day = freshDay();
    const part = { roomId: 'berlin-grove', ...day('09:00', '12:00'), equipment: [{ id: 'projector', count: 2 }] };
    const event = { title: 'Summit', importance: 'high', doNotMove: true, parts: [part] };
    const { id } = (await chain.admin.post('/events').send(event).expect(201)).body;
    await page.goto(`/bookings/${id}-1`);
    await expect
      .poll(() => page.getByRole('main').locator('dl').first().innerText())
      .toMatch(/Room alder, Room birch[^]*2 × Projector[^]*High[^]*never relocated/);
    expect(await page.getByRole('link', { name: /Part of the event/ }).getAttribute('href')).toContain(`/events/${id}`);
    await shoot(page, 'booking-across-rooms');
  });

  test("a closure's meetings are relocated, and their organiser is told at once, with the reason", async () => {
    const [day, organiser] = [freshDay(), await chain.user('member')];
    const roomId = await chain.room({ name: 'Attic' });
    const { id } = await book(organiser.agent, { roomId, title: 'Chess club', ...day('10:00', '11:00') });
    const phone = await openListening({ user: organiser, viewport: 'phone' });
    const page = await open(`/admin/rules?hotel=berlin&room=${roomId}`);

    await press(page, 'Add a closure');
    await page.getByLabel('Name', { exact: true }).fill('Roof repairs');
    for (const label of ['First day', 'Last day']) await page.getByLabel(label).fill(day.date);
    for (const name of ['Add', 'Save', 'Save anyway']) await press(page, name);
    await page.getByText('Attic is closed for one meeting').waitFor();
    await shoot(page, 'rules-relocation-offer');
    await press(page, 'Relocate this meeting');
    await page.getByLabel('Reason', { exact: true }).fill('The roof leaks');
    await press(page, 'Apply the plan');
    await page.getByText('Every meeting has another room').waitFor();

    await phone
      .getByRole('alert')
      .filter({ hasText: /Relocated by .*“Chess club”.*from Attic to Room.*The roof leaks/ })
      .waitFor();
    await shoot(phone, 'relocation-news');
    await press(phone, 'Open the booking');
    await phone
      .getByRole('note')
      .filter({ hasText: /was relocated.*from Attic to Room.*Reason: The roof leaks/ })
      .waitFor();
    await expectAccessible(phone);
    await shoot(phone, 'booking-relocated');
    expect((await read(chain.admin, id)).roomId).not.toBe(roomId);
  });

  test("Conflicts offers one plan for a closure, a hidden tab hears of it later, and a booking's page swaps rooms", async () => {
    const [day, organiser] = [freshDay(), await chain.user('member')];
    const roomId = await chain.room({ name: 'Cellar' });
    const first = await book(chain.admin, { roomId, ...day('10:00', '11:00') });
    await book(organiser.agent, { roomId, ...day('14:00', '15:00') });
    const other = await book(chain.admin, { roomId: 'cedar', title: 'Audit', ...day('10:30', '12:00') });
    const closures = [{ name: 'Flood', ...day('08:00', '20:00') }];
    await chain.admin.patch(`/rooms/${roomId}`).send({ policy: { closures } }).expect(200);
    const away = await openListening({ user: organiser });
    await setVisibility(away, 'hidden');
    const page = await open('/admin/conflicts?hotel=berlin', { viewport: 'phone', colourScheme: 'dark' });

    await page.getByText('Cellar is closed for 2 meetings').waitFor();
    await expectAccessible(page);
    await shoot(page, 'conflicts-offer');
    await press(page, 'Relocate these meetings');
    await page.getByLabel('Reason', { exact: true }).fill('It is under water');
    await press(page, 'Apply the plan');
    await page.getByText('No booking conflicts with the rules').waitFor();
    await setVisibility(away, 'visible');
    await away.getByRole('link', { name: 'Inbox, 1 unread' }).click();
    await away.getByText('Reason: It is under water').waitFor();

    const { roomId: newRoomId } = await read(chain.admin, first.id);
    await page.goto(`/bookings/${first.id}`);
    await press(page, 'Swap rooms');
    await page.getByRole('combobox', { name: 'Swap with' }).click();
    await page.getByRole('option', { name: /Room cedar · Audit/ }).click();
    await shoot(page, 'booking-swap');
    await chain.admin.patch(`/bookings/${other.id}`).send({ note: 'Changed meanwhile' }).expect(200);
    await inDialog(page, 'Swap').click();
    await page.getByText('Nothing was swapped').waitFor();
    await page.reload();
    await press(page, 'Swap rooms');
    await page.getByRole('combobox', { name: 'Swap with' }).click();
    await page.getByRole('option', { name: /Room cedar · Audit/ }).click();
    await inDialog(page, 'Swap').click();
    await page.getByText('“Review” is now in Room cedar.').waitFor();
    expect((await read(chain.admin, other.id)).roomId).toBe(newRoomId);
  });
});
