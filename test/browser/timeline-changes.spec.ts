import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startSystem, type System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot, type PageOptions } from './browser.js';
import {
  bar,
  book,
  DAY,
  drag,
  dragByTouch,
  drawnHours,
  lane,
  onDay,
  pointAt,
  pull,
  timesAtSite,
} from './timeline-page.js';

describe.skipIf(noBrowser)('booking and changing on the timeline', () => {
  let system: System;
  beforeAll(async () => {
    system = await startSystem();
    await system.addHotel('berlin', ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'], 'Europe/Berlin');
  });
  afterAll(() => system[Symbol.asyncDispose]());

  const open = (options?: PageOptions, more = ''): Promise<Page> =>
    openPage(system.sites[0], `/?date=${DAY}${more}`, options);
  const stored = (roomId: string) => (): Promise<string[]> => timesAtSite(system.admin, roomId);

  async function submitDialog(page: Page): Promise<void> {
    const title = page.getByRole('dialog').getByLabel('Title');
    await title.fill('Kick-off');
    await title.press('Enter');
    await title.waitFor({ state: 'detached' });
  }

  test('a drag over free time shows its times, and books them', async () => {
    const page = await open();
    const row = lane(page, 'Room a');

    await pull(page, await pointAt(row, 9.1), await pointAt(row, 10.55));
    await row.getByText(/0?9:00\s?–\s?10:30/).waitFor();
    await shoot(page, 'timeline-dragging');
    await page.mouse.up();
    await submitDialog(page);

    await expect.poll(stored('a')).toContain(onDay('09:00', '10:30'));
    expect(await drawnHours(row)).toEqual([9, 10.5]);
  });

  test('a click on free time books up to an hour, as far as the next booking', async () => {
    await book(system.admin, 'a', '2091-05-17T15:00', '2091-05-17T16:00');
    const page = await openPage(system.sites[0], '/?date=2091-05-17');

    const { x, y } = await pointAt(lane(page, 'Room a'), 14.35);
    await page.mouse.click(x, y);
    await submitDialog(page);

    await expect.poll(stored('a')).toContain(onDay('14:15', '15:00', '2091-05-17'));
  });

  test('a booking is moved, put back with Undo, resized at both edges, and opened', async () => {
    const booking = await book(system.admin, 'b', '09:00', '10:00');
    const page = await open();
    const row = lane(page, 'Room b');
    const settled = (start: string, end: string): Promise<void> =>
      page
        .getByRole('alert')
        .getByText(new RegExp(`${start}\\s?–\\s?${end}`))
        .waitFor();

    await drag(row, 9.5, 11.8);
    await expect.poll(stored('b')).toEqual([onDay('11:15', '12:15')]);
    await settled('11:15', '12:15');
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Undo' }).click();
    await expect.poll(stored('b')).toEqual([onDay('09:00', '10:00')]);
    await row.locator('[data-movable]').waitFor();

    await drag(row, 9.96, 11.46);
    await settled('9:00', '11:30');
    await drag(row, 9.07, 8.57);
    await settled('8:30', '11:30');
    expect(await stored('b')()).toEqual([onDay('08:30', '11:30')]);

    await pull(page, await pointAt(row, 10), await pointAt(row, 14));
    await page.keyboard.press('Escape');
    await page.mouse.up();
    expect(await drawnHours(row)).toEqual([8.5, 11.5]);

    await bar(page, booking).click();
    await page.waitForURL(new RegExp(`/bookings/${booking.id}`));
  });

  test('a move shows at once, and goes back with the reason when it is refused', async () => {
    await book(system.admin, 'c', '09:00', '10:00');
    const page = await open();
    const row = lane(page, 'Room c');
    let release = (): void => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    await page.route('**/api/v1/bookings/*', (route) => released.then(() => route.continue()));

    await drag(row, 9.5, 14.5);
    await expect.poll(() => drawnHours(row)).toEqual([14, 15]);
    await book(system.admin, 'c', '14:30', '16:00', { title: 'Rival' });
    release();

    await page.getByText('Another booking has this room').waitFor();
    await row.getByRole('link', { name: /Review.*9:00\s?–\s?10:00/ }).waitFor();
    expect(await stored('c')()).toEqual([onDay('09:00', '10:00'), onDay('14:30', '16:00')]);
  });

  test('the keyboard moves, resizes, abandons and books', async () => {
    const booking = await book(system.admin, 'd', '09:00', '10:00');
    const page = await open();
    async function press(...keys: string[]): Promise<void> {
      for (const key of keys) await page.keyboard.press(key);
    }

    await bar(page, booking).focus();
    await press('ArrowLeft', 'Escape', 'ArrowRight', 'ArrowRight', 'Shift+ArrowRight', 'Enter');
    await expect.poll(stored('d')).toEqual([onDay('09:30', '10:45')]);

    await press('Shift+Tab', 'ArrowDown', 'ArrowRight', 'Shift+ArrowLeft');
    await shoot(page, 'timeline-keys');
    await press('Enter');
    await submitDialog(page);
    await expect.poll(stored('e')).toEqual([onDay('08:15', '09:00')]);
  });

  test('a finger moves a booking and books free time', async () => {
    await book(system.admin, 'f', '09:00', '10:00');
    const page = await open({ viewport: 'tablet' });
    const row = lane(page, 'Room f');

    await dragByTouch(row, 9.5, 10.5);
    await expect.poll(stored('f')).toEqual([onDay('10:00', '11:00')]);
    await dragByTouch(row, 11.6, 13);
    await submitDialog(page);

    await expect.poll(stored('f')).toEqual([onDay('10:00', '11:00'), onDay('11:30', '13:00')]);
  });

  test('in a month, a booking is dragged to another day', async () => {
    await book(system.admin, 'g', '2091-05-02T09:00', '2091-05-02T10:00');
    const page = await open({}, '&view=month&room=g');

    await pull(page, await pointAt(lane(page, / 2 May/), 9.5), await pointAt(lane(page, / 4 May/), 10.5));
    await page.mouse.up();

    await expect.poll(stored('g')).toEqual([onDay('10:00', '11:00', '2091-05-04')]);
  });

  test('a member may change only their own, sees a private booking as taken, and cannot book the past', async () => {
    const member = await system.addUser({ role: 'member' });
    const own = await book(member.agent, 'h', '09:00', '10:00');
    const secret = await book(system.admin, 'h', '12:00', '13:00', { title: 'Merger', private: true });
    const page = await open({ user: member });

    expect(await bar(page, secret).innerText()).toMatch(/^Taken/);
    expect(await bar(page, own).locator('[data-grip]').count()).toBe(2);
    expect(await bar(page, secret).locator('[data-grip]').count()).toBe(0);
    await drag(lane(page, 'Room h'), 12.5, 15.5);
    expect(await stored('h')()).toEqual([onDay('09:00', '10:00'), onDay('12:00', '13:00')]);

    await page.goto('/?date=2020-05-06');
    await pointAt(lane(page, 'Room h'), 9);
    expect(await page.getByRole('button', { name: 'Book Room h' }).count()).toBe(0);
  });
});
