import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { User } from '../api/hotel-chain.js';
import { startSystem, type System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot, type PageOptions } from './browser.js';
import { button } from './front-desk.js';
import { actionsOn, expectHistory, inDialog, titlesOn } from './history-page.js';
import { book, inMinutes } from './timeline-page.js';

describe.skipIf(noBrowser)("the steps of a booking's life", () => {
  let system: System;
  let member: User;
  beforeAll(async () => {
    system = await startSystem();
    const rooms = [
      { id: 'hall', teardownMinutes: 30, layouts: { banquet: { capacity: 8, setupMinutes: 90 } } },
      { id: 'approved', policy: { approval: true } },
      { id: 'strict', policy: { cancellationMinutes: 24 * 60 } },
    ];
    await system.addHotel('berlin', [...rooms, 'a', 'b', 'c'], 'Europe/Berlin');
    member = await system.addUser({ role: 'member' });
  });
  afterAll(() => system[Symbol.asyncDispose]());

  const open = (id: string, options?: PageOptions): Promise<Page> =>
    openPage(system.sites[0], `/bookings/${id}`, options);

  test('a hold shows its facts, never prints as confirmed, and is confirmed by whom it is for', async () => {
    const facts = {
      layout: 'banquet',
      attendees: 7,
      note: 'No nuts\n<b>Two</b> vegans',
      paid: true,
      bookedFor: member.id,
    };
    const { id } = await book(system.admin, 'hall', '18:00', '22:00', { ...facts, holdUntil: '2091-05-01T12:00' });
    const page = await open(id, { user: member });
    await page
      .getByRole('note')
      .getByText(/held until .*1 May 2091.*12:00/)
      .waitFor();
    const text = await page.getByRole('main').innerText();
    for (const part of [
      'Banquet',
      '90 min, from 16:30',
      '30 min, until 22:30',
      facts.note,
      'Paid function',
      member.name,
    ])
      expect(text).toContain(part);
    await expectAccessible(page);
    await shoot(page, 'booking-held');

    await page.emulateMedia({ media: 'print' });
    await page.getByRole('heading', { name: 'Provisional booking' }).waitFor();
    expect(await page.locator('body').innerText()).not.toMatch(/confirmation|nuts/i);
    await shoot(page, 'booking-held-print');
    await page.emulateMedia({ media: 'screen' });

    await button(page, 'Confirm').click();
    await expectHistory(page, ['Held by.*Held until', `Confirmed by ${member.name}`]);
    await expect.poll(() => actionsOn(page)).toEqual(['Change', 'Print', 'Cancel', 'Add to calendar']);
  });

  test('a member finds their waitlist entries, leaves one, and accepts the offer for the other', async () => {
    const inTheWay = await book(system.admin, 'a', '09:00', '12:00');
    await book(member.agent, 'a', '09:00', '10:00', { title: 'Early', waitlist: true });
    const late = await book(member.agent, 'a', '11:00', '12:00', { title: 'Late', waitlist: true });
    const page = await open(late.id, { user: member, viewport: 'phone' });
    await page.getByText('Waitlist, no. 1').waitFor();
    await button(page, 'Leave the waitlist').click();
    await inDialog(page, 'Leave the waitlist').click();
    await expectHistory(page, ['Put on the waitlist by', 'Cancelled by']);

    await page.goto('/bookings');
    await page.getByText('not settled yet.').waitFor();
    await system.admin.delete(`/bookings/${inTheWay.id}`).expect(200);
    await page.getByText('A room that you waited for is offered to you.').waitFor();
    await expectAccessible(page);
    await shoot(page, 'bookings-offer-phone');
    await button(page, 'Take a look').click();
    await expect.poll(() => titlesOn(page)).toEqual(['Early']);
    await page.getByRole('link', { name: 'Early' }).click();
    await button(page, 'Accept the offer').waitFor();
    await shoot(page, 'booking-offer-phone');
    await button(page, 'Accept the offer').click();
    await expectHistory(page, [
      'Put on the waitlist',
      'Offered, as the room became free.*automatically',
      'Offer accepted by',
    ]);
  });

  test('a manager approves a request, puts its rival on the waitlist, and declines a third', async () => {
    const ask = (title: string) => book(member.agent, 'approved', '09:00', '10:00', { title });
    const [first, second, third] = [await ask('First'), await ask('Second'), await ask('Third')];
    const own = await open(third.id, { user: member });
    await expect.poll(() => actionsOn(own)).toEqual(['Change', 'Print', 'Withdraw', 'Add to calendar']);
    expect(await own.locator('article h1').textContent()).toBe('Booking request');

    const page = await openPage(system.sites[0], '/bookings');
    await page.getByLabel('Status').selectOption('Awaiting approval');
    await expect.poll(async () => (await titlesOn(page)).toSorted()).toEqual(['First', 'Second', 'Third']);
    await page.goto(`/bookings/${first.id}`);
    await button(page, 'Approve').click();
    await expectHistory(page, [`Requested by ${member.name}`, 'Approved by']);
    await page.goto(`/bookings/${second.id}`);
    await button(page, 'Approve').click();
    await inDialog(page, 'Approve onto the waitlist').click();
    await expectHistory(page, ['Requested by', 'waitlist']);
    await page.goto(`/bookings/${third.id}`);
    await button(page, 'Decline').click();
    await page.getByLabel('Reason').fill('The board needs it');
    await inDialog(page, 'Decline').click();

    await expectHistory(own, ['Requested by', 'Declined by.*Reason: The board needs it']);
    await expect.poll(() => actionsOn(own)).toEqual([]);
  });

  test('a meeting is checked in from the list, extended, and ended early', async () => {
    const { id } = await book(system.admin, 'b', inMinutes(-10), inMinutes(50), { title: 'Under way' });
    await book(system.admin, 'b', inMinutes(90), inMinutes(120), { title: 'Later' });
    const page = await openPage(system.sites[0], '/bookings');
    await button(page, 'Check in Under way').waitFor();
    expect(await button(page, /^Check in/).count()).toBe(1);
    await shoot(page, 'bookings-statuses');
    await button(page, 'Check in Under way').click();
    await page.getByRole('row', { name: /Under way.*Checked in/ }).waitFor();

    await page.goto(`/bookings/${id}`);
    await button(page, 'Extend').click();
    await page.getByText('+60 min').click();
    await inDialog(page, 'Extend').click();
    await page.getByText('In the way:').waitFor();
    await shoot(page, 'booking-extend');
    await page.getByText('+15 min').click();
    await inDialog(page, 'Extend').click();
    await page.getByText('Extended by').waitFor();
    await button(page, 'End now').click();
    await inDialog(page, 'End now').click();

    await expectHistory(page, ['Booked by', 'Checked in by', 'Extended by.*Now ', 'Ended early by.*Now ']);
  });

  test('a late cancellation needs a manager and a reason, and is restored', async () => {
    const { id } = await book(member.agent, 'strict', inMinutes(120), inMinutes(180));
    const own = await open(id, { user: member });
    const page = await open(id);
    for (const each of [own, page]) {
      await button(each, 'Cancel').click();
      await inDialog(each, 'Cancel booking').click();
      await each.getByText('Past the cancellation deadline').waitFor();
    }
    expect(await own.getByLabel('Reason to override').count()).toBe(0);

    await page.getByLabel('Reason to override').fill('Flight cancelled');
    await shoot(page, 'booking-late');
    await inDialog(page, 'Override').click();
    await button(page, 'Restore').click();

    await expectHistory(page, [
      'Booked by',
      'Cancelled by.*cancellation deadline.*Reason: Flight cancelled',
      'Restored by',
    ]);
  });

  test('a series has a page of its own, and its dates are cancelled and restored together', async () => {
    const { id } = await book(system.admin, 'c', '09:00', '10:00', { rrule: 'FREQ=WEEKLY;BYDAY=WE;COUNT=10' });
    const live = async () =>
      (await system.sites[0].list<{ title: string }>(`/bookings?seriesId=${id}`)).map(({ title }) => title);
    const page = await open(id);
    const dates = page.getByRole('list', { name: 'Dates' }).getByRole('link');
    await button(page, 'Show all 10 dates').click();
    expect(await page.getByRole('main').innerText()).toContain('Every week on Wednesday, 10 times');
    await expectAccessible(page);
    await shoot(page, 'booking-series');

    await dates.nth(3).click();
    await page.waitForURL(`**/bookings/${id}-4*`);
    await page.getByRole('list', { name: 'History' }).waitFor();
    await button(page, 'Cancel').click();
    await page.getByLabel('This and following').check();
    await shoot(page, 'booking-occurrence');
    await inDialog(page, 'Cancel booking').click();
    await expect.poll(live).toHaveLength(3);
    await button(page, 'Restore').click();
    await page.getByLabel('This and following').check();
    await inDialog(page, 'Restore').click();
    await expect.poll(live).toHaveLength(10);

    await page.getByRole('link', { name: /Every week/ }).click();
    await page.getByText('Next date').waitFor();
    await button(page, 'Change').click();
    await page.getByRole('dialog').getByLabel('Title').fill('Jour fixe');
    await page.keyboard.press('Enter');
    await expect.poll(live).toEqual(Array(10).fill('Jour fixe'));
    await page.getByRole('heading', { name: 'Jour fixe' }).waitFor();
    await button(page, 'Cancel').click();
    await inDialog(page, 'Cancel booking').click();
    await expect.poll(live).toEqual([]);
  });
});
