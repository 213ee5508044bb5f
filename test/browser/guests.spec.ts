import type { Locator, Page } from 'playwright-core';
import { afterAll, describe, expect, test } from 'vitest';
import { askAsGuest, follow, linkIn } from '../api/guest.js';
import { book, dayIn, take, useHotelChain } from '../api/hotel-chain.js';
import { Stage } from '../api/routes/stage.js';
import { MailServer } from '../system/mail-server.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';

const smtp = await MailServer.start();
afterAll(() => smtp[Symbol.asyncDispose]());

const day = dayIn(10);
const press = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true }).click();
const heading = (page: Page, name: string) => page.getByRole('heading', { name }).waitFor();

async function inspect(page: Page, name: string) {
  await shoot(page, `guests-${name}`);
  await expectAccessible(page);
}

describe.skipIf(noBrowser)('guests book online', () => {
  const chain = useHotelChain({ sites: 1, partitions: 1, settings: () => ({ mail: smtp.settings }) });

  test('an admin opens the page, a guest asks on a phone, a manager approves, and the guest cancels', async () => {
    const [site] = chain.system.sites;
    const policy = {
      openingHours: [{ days: ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'], from: '08:00', to: '18:00' }],
    };
    await chain.admin.patch('/hotels/berlin').send({ policy }).expect(200);
    const roomId = await chain.room({
      name: 'Orangery',
      capacity: 24,
      amenities: ['projector'],
      layouts: { theatre: { capacity: 40 } },
    });
    await chain.admin
      .post(`/rooms/${roomId}/photos`)
      .type('png')
      .send(await new Stage(chain.system).picture())
      .expect(201);
    await book(chain.admin, { roomId, ...day('11:00', '13:00'), title: 'Merger talks' });
    const guest = await openPage(site, `/guest/berlin?date=${day.date}`, { user: null, viewport: 'phone' });
    await guest.getByText('There is no online booking here').waitFor();

    const staff = await openPage(site, '/admin/hotels?hotel=berlin');
    await staff.getByRole('button', { name: /Edit.*berlin/ }).click();
    await staff.getByRole('switch', { name: 'Guests book online' }).check();
    await shoot(staff, 'guests-switch');
    await press(staff, 'Save');
    await staff.getByRole('dialog').waitFor({ state: 'hidden' });

    const calls: string[] = [];
    guest.on('request', (request) => void calls.push(new URL(request.url()).pathname));
    await guest.reload();
    await guest.getByLabel('People').fill('30');
    const room = guest.getByRole('article');
    await expect.poll(() => room.getByRole('button').allInnerTexts()).toEqual(['08:00–11:00', '13:00–18:00']);
    await expect.poll(() => guest.evaluate('document.images[0].naturalWidth')).toBeGreaterThan(0);
    expect(await guest.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
    await inspect(guest, 'rooms');
    await press(room, '13:00–18:00');
    const form = guest.getByRole('dialog');
    await form.getByLabel('From').selectOption({ label: '14:00' });
    await form.getByLabel('Purpose').fill('<b>Choir</b> rehearsal');
    await form.getByLabel('Your name').fill('Grace Hopper');
    await form.getByLabel('Email').fill('grace@guests.example');
    await inspect(guest, 'form');
    await press(form, 'Ask for this room');
    await form.getByText('Check your mail').waitFor();
    await shoot(guest, 'guests-sent');

    const { pathname, hash } = linkIn((await smtp.received('grace@guests.example'))[0]);
    await guest.goto(pathname + hash);
    await heading(guest, 'Please confirm your request');
    expect(await guest.getByRole('main').innerText()).toMatch(/14:00.*16:00[^]*30[^]*Theatre[^]*<b>Choir<\/b>/);
    expect(await site.list('/approvals', { hotelId: 'berlin' })).toEqual([]);
    await inspect(guest, 'confirm');
    await press(guest, 'Confirm my request');
    await heading(guest, 'We have your request');

    await staff.goto('/approvals?hotel=berlin');
    const request = staff.getByRole('listitem').filter({ hasText: 'From the public page' });
    expect(await request.innerText()).toMatch(/Online guest[^]*Grace Hopper[^]*grace@guests.example/);
    await shoot(staff, 'guests-approval');
    await press(request, 'Approve');
    await staff.getByText('No request is waiting').waitFor();

    await guest.reload();
    await heading(guest, 'Your booking is confirmed');
    await press(guest, 'Cancel my booking');
    await shoot(guest, 'guests-cancel');
    await press(guest, 'Yes, cancel');
    await heading(guest, 'This is cancelled');
    expect(calls.filter((path) => path.startsWith('/api/') && !path.startsWith('/api/v1/public/'))).toEqual([]);
  });

  test('at a desk, in the dark: a time that is taken meanwhile, a refusal, and a broken link', async () => {
    const [site] = chain.system.sites;
    await chain.admin.patch('/hotels/tokyo').send({ guestBooking: true }).expect(200);
    const page = await openPage(site, `/guest/tokyo?date=${day.date}`, { user: null, colourScheme: 'dark' });
    await page.getByRole('button', { name: 'All day' }).waitFor();
    await inspect(page, 'rooms-dark');
    await press(page, 'All day');
    const form = page.getByRole('dialog');
    const typed = { People: '4', Purpose: 'Tea', 'Your name': 'Ada', Email: 'ada@guests.example' };
    for (const [label, text] of Object.entries(typed)) await form.getByLabel(label).fill(text);
    await expect.poll(() => form.getByLabel('From').inputValue()).not.toBe('');
    await book(chain.admin, { roomId: 'fuji', ...day('09:00', '10:00') });
    await page.keyboard.press('Enter');
    await form.getByText('The room is not free at that time').waitFor();
    await expect.poll(() => form.getByLabel('From').inputValue()).toBe('');
    expect(await form.getByLabel('Purpose').inputValue()).toBe('Tea');

    const { token } = await askAsGuest(site, smtp, { roomId: 'fuji', ...day('14:00', '15:00') });
    await take(chain.admin, (await follow(site, 'confirm', token)).reference!, 'decline', { reason: 'No birds' });
    await page.goto(`/guest/tokyo/request#${token}`);
    await page.getByText('No birds').waitFor();
    await inspect(page, 'declined-dark');
    await page.goto(`/guest/tokyo/request#${token.slice(0, 70)}`);
    await page.getByText('This link does not work').waitFor();
  });
});
