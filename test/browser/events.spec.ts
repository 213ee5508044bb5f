import { WEEKDAYS, type EventView } from '@roomlog/contracts';
import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { book, dayIn, freshDay, onTheClock, useHotelChain } from '../api/hotel-chain.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, field } from './front-desk.js';

const row = (page: Page, name: string) => page.getByRole('group', { name, exact: true });
const linesOn = (page: Page) => page.getByRole('main').getByRole('listitem');

describe.skipIf(noBrowser)('events', () => {
  const chain = useHotelChain({ sites: 1 });
  beforeAll(async () => {
    const equipment = [{ id: 'projector', name: 'Projector', count: 2 }];
    await chain.admin.patch('/hotels/berlin').send({ equipment }).expect(200);
  });

  async function eventOn(page: Page): Promise<EventView> {
    await page.waitForURL(/events\/[A-Z]\d+/);
    return (await chain.admin.get(new URL(page.url()).pathname).expect(200)).body;
  }

  test('one is planned in two hotels around what is taken, held, and confirmed', async () => {
    const [day, next] = [dayIn(200), dayIn(201)];
    await book(chain.admin, next('10:00', '11:00'));
    const page = await openPage(chain.system.sites[0], '/events?hotel=berlin');
    const [first, second, third] = [row(page, 'Part 1'), row(page, 'Part 2'), row(page, 'Part 3')];

    await page.getByLabel('Name of the event').fill('Summit');
    await page.getByLabel('Customer', { exact: true }).fill('Acme');
    await page.getByLabel('Only hold it').check();
    const atFirst = await page.getByLabel('Decision date', { exact: true }).inputValue();
    await first.getByLabel('Room', { exact: true }).selectOption('alder');
    await first.getByLabel('Date').fill(day.date);
    await first.getByLabel('Projector').fill('2');
    await button(page, 'Copy to the next day').click();
    await button(page, 'Add a part').click();
    await third.getByLabel('Hotel').selectOption('tokyo');
    await third.getByLabel('Room', { exact: true }).selectOption('fuji');
    await third.getByLabel('Title').fill('Link-up');
    await second.getByText('Room taken').waitFor();
    expect(await page.getByLabel('Decision date', { exact: true }).inputValue()).not.toBe(atFirst);
    expect(await first.getByText('Room taken').count()).toBe(0);
    await Promise.all([page.waitForResponse('**/events'), button(page, 'Hold the event').click()]);
    await page.getByRole('alert').getByText('Room alder, Hotel berlin').waitFor();
    await shoot(page, 'event-plan');
    await expectAccessible(page);
    await second.getByLabel('Room', { exact: true }).selectOption('birch');
    await page.getByText('All 3 parts are free.').waitFor();
    await button(page, 'Hold the event').click();

    const held = await eventOn(page);
    expect(held).toMatchObject({ title: 'Summit', status: 'held' });
    expect(held.parts.map((part) => ({ ...part, ...onTheClock(part) }))).toMatchObject([
      { roomId: 'alder', ...day('09:00', '17:00'), customer: { name: 'Acme' }, equipment: [{ count: 2 }] },
      { roomId: 'fuji', ...next('09:00', '17:00'), title: 'Link-up' },
      { roomId: 'birch', ...next('09:00', '17:00'), title: 'Summit' },
    ]);
    await button(page, 'Confirm').click();
    await button(page, 'Confirm the event').click();
    await expect.poll(() => linesOn(page).filter({ hasText: 'Confirmed' }).count()).toBe(3);
    await chain.admin.delete(`/bookings/${held.id}-3`).expect(200);
    await linesOn(page).filter({ hasText: 'Link-up' }).getByText('Cancelled').waitFor();
    await shoot(page, 'event');
    await expectAccessible(page);
  });

  test('on a phone, one is renamed, shifted past a rule, cancelled and restored', async () => {
    const day = freshDay();
    const policy = { openingHours: [{ days: [...WEEKDAYS], from: '09:00', to: '18:00' }] };
    const roomId = await chain.room({ name: 'Salon', policy });
    const parts = [roomId, 'cedar'].map((id) => ({ roomId: id, ...day('09:00', '12:00') }));
    const { body: event } = await chain.admin.post('/events').send({ title: 'Gala', parts }).expect(201);
    const page = await openPage(chain.system.sites[0], `/events/${event.id}`, {
      viewport: 'phone',
      colourScheme: 'dark',
    });

    await button(page, 'Rename').click();
    await field(page, 'Name of the event').fill('Winter gala');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Winter gala' }).waitFor();
    await button(page, 'Shift').click();
    await field(page, 'Minutes').fill('30');
    await page.getByText('Earlier').click();
    await button(page, 'Shift the event').click();
    await page
      .getByRole('dialog')
      .getByRole('listitem')
      .filter({ hasText: /Salon.*Outside opening hours/ })
      .waitFor();
    await shoot(page, 'event-shift-phone');
    await expectAccessible(page);
    await field(page, 'Reason to override').fill('The band needs it');
    await button(page, 'Override').click();
    await expect.poll(() => linesOn(page).filter({ hasText: '8:30' }).count()).toBe(2);
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await button(page, 'Cancel').click();
    await button(page, 'Cancel the event').click();
    await button(page, 'Restore').click();
    const rival = await book(chain.admin, { roomId: 'cedar', ...day('10:00', '11:00') });
    await button(page, 'Restore the event').click();
    await page
      .getByRole('dialog')
      .getByRole('listitem')
      .filter({ hasText: /cedar.*Room taken/ })
      .waitFor();
    await chain.admin.delete(`/bookings/${rival.id}`).expect(200);
    await button(page, 'Restore the event').click();
    await field(page, 'Reason to override').fill('The band still needs it');
    await button(page, 'Override').click();
    await button(page, 'Shift').waitFor();

    expect(await eventOn(page)).toMatchObject({ title: 'Winter gala', status: 'confirmed' });
    await shoot(page, 'event-phone');
    expect(await page.evaluate('document.querySelector("nav").scrollWidth <= innerWidth')).toBe(true);
  });

  test('a conference is pasted, allocated, and booked without the session that no room suits', async () => {
    const { date } = dayIn(300);
    const page = await openPage(chain.system.sites[0], '/events?hotel=berlin', { user: await chain.user('desk') });
    const sheet = (end: string) =>
      [
        'Title;Date;Start;End;Size;Speakers',
        `Keynote;${date};9:00 am;${end};8;Ada`,
        `Panel;${date};9:30;10:30;;Bob`,
        'Gala;;;;500;',
      ].join('\n');

    await page.getByRole('link', { name: 'Allocate a conference' }).click();
    await button(page, 'Paste from a spreadsheet').click();
    await field(page, 'Rows, with their header').fill(sheet('noon'));
    await page.getByText('Row 2: "noon" is not a time').waitFor();
    await shoot(page, 'allocation-paste');
    await field(page, 'Rows, with their header').fill(sheet('10 am'));
    await button(page, 'Add 3 sessions').click();
    await button(page, 'Add a session').click();
    await row(page, 'Slot 1').getByLabel('Date').fill(date);
    await button(page, 'Add a slot').click();
    await button(page, 'Allocate rooms').click();
    await page.getByText('Session 4: title must not be empty').waitFor();
    await row(page, 'Session 4').getByLabel('Title').fill('Workshop');
    await row(page, 'Session 4').getByLabel('Speakers').fill('Ada');
    await page.keyboard.press('Enter');
    await shoot(page, 'allocation');
    await expectAccessible(page);
    await button(page, 'Allocate rooms').click();
    await page.getByRole('heading', { name: '3 sessions in 2 rooms' }).waitFor();
    await linesOn(page)
      .filter({ hasText: /Gala.*No room has 500 seats/ })
      .waitFor();
    await page.getByLabel('Name of the event').pressSequentially('Expo');
    await shoot(page, 'allocation-result');
    await expectAccessible(page);
    await page.getByRole('link', { name: 'Timeline' }).click();
    await button(page, 'Stay').click();
    await page.getByLabel('ID number').fill('X123');
    await button(page, 'Book the event').click();
    await page.getByText("Add the customer's name").waitFor();
    await page.getByLabel('ID number').clear();
    await button(page, 'Book the event').click();

    const { title, parts } = await eventOn(page);
    expect(title).toBe('Expo');
    expect(parts.map((part) => `${part.start.slice(11, 16)} ${part.title}`)).toEqual([
      '09:00 Keynote',
      '09:30 Panel',
      '10:00 Workshop',
    ]);
  });
});
