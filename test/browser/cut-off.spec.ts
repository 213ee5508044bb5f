import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, dayIn, field, findOn, openForm, startChain } from './front-desk.js';
import { book, drawnHours, inMinutes, lane } from './timeline-page.js';

const notice = (page: Page) => page.getByRole('status').filter({ hasText: /cut off.*What you see is from .* ago/s });
const entry = (page: Page, text: string) => page.getByRole('listitem').filter({ hasText: text });
const queueLink = (page: Page) => page.getByRole('navigation').getByRole('link', { name: /^Queued/ });
const queuedAnswer = (page: Page) => page.getByRole('dialog', { name: 'Queued, not confirmed' });
const thatDay = (day: string) => ({ from: `${day}T00:00+09:00`, to: `${day}T23:00+09:00` });

describe.skipIf(noBrowser)('at a site that is cut off', () => {
  let system: System;
  beforeAll(async () => {
    system = await startChain({ sites: 2, failover: true, settings: () => ({ silence: 1000 }) });
  });
  afterEach(() => system.sites[0].reconnect());
  afterAll(() => system[Symbol.asyncDispose]());

  /** The broken link hides the other site from the desk too. */
  async function cutOff(page: Page): Promise<void> {
    await page.route(`${system.sites[1].url}/**`, (route) => route.abort());
    await system.sites[0].cutOff();
  }

  async function ask(agent: System['admin'], roomId: string, day: string, title: string, more = {}): Promise<void> {
    const request = { roomId, start: `${day}T13:00`, end: `${day}T16:00`, title, ...more };
    expect((await agent.post('/bookings').send(request)).body).toMatchObject({ status: 'queued' });
  }

  test("an admin's status page shows each site, and how far behind it is", async () => {
    const [own, other] = system.sites;
    const page = await openPage(own, '/admin/status');
    for (const { name } of system.sites) await entry(page, name).getByText('In step', { exact: true }).waitFor();
    await entry(page, other.name).getByText('Records behind: 0').waitFor();

    await other.cutOff();
    try {
      await entry(page, other.name).getByText('Cut off', { exact: true }).waitFor();
      await entry(page, other.name)
        .getByText(/Last in step .* ago/)
        .waitFor();
      await expectAccessible(page);
      await shoot(page, 'status');
      await page.route(`${other.url}/**`, (route) => route.abort());
      await entry(page, other.url).getByText('No answer').waitFor();
    } finally {
      await other.reconnect();
    }
  });

  test('a clerk queues requests, learns which lost, and books an alternative with one tap', async () => {
    const [own, other] = system.sites;
    const day = dayIn(7);
    const clerk = await system.addUser({ role: 'desk', hotelId: 'tokyo' });
    const page = await openPage(own, findOn(day), { user: clerk });
    await button(page, 'Book Fuji').waitFor();
    expect(await queueLink(page).count()).toBe(0);
    await cutOff(page);
    await notice(page).waitFor();

    await ask(clerk.agent, 'nikko', day, 'Interview');
    await ask(clerk.agent, 'hakone', day, 'Mistake');
    await openForm(page, 'Fuji');
    await field(page, 'Customer').fill('Ada Lovelace');
    await field(page, 'Title').fill('Engines');
    await shoot(page, 'cut-off-form');
    await button(page, 'Queue the request').click();
    await queuedAnswer(page).getByText('Do not promise the room yet').waitFor();
    expect(await page.getByText(/^Booked\./).count()).toBe(0);
    await shoot(page, 'cut-off-answer');
    await button(page, 'Understood').click();

    await page.goto(`/?date=${day}`);
    await page.getByRole('link', { name: /^Queued, not confirmed: Engines/ }).waitFor();
    expect(await drawnHours(lane(page, 'Fuji'), '[href^="/queue"]')).toEqual([13, 16]);
    expect(await page.locator('[data-booking]').count()).toBe(0);
    expect(await queueLink(page).innerText()).toMatch(/3$/);
    await expectAccessible(page);
    await shoot(page, 'cut-off-timeline');
    await queueLink(page).click();
    await entry(page, 'Mistake').getByRole('button', { name: 'Withdraw' }).click();
    await entry(page, 'Mistake').waitFor({ state: 'detached' });
    await shoot(page, 'cut-off-queue');

    await page.getByRole('link', { name: 'Timeline' }).click();
    await book(other.admin, 'fuji', `${day}T13:00`, `${day}T16:00`, { title: 'Elsewhere' });
    await own.reconnect();
    await page.getByText(/1 of your queued requests went through.*1 queued request did not/).waitFor();
    await notice(page).waitFor({ state: 'detached' });
    await shoot(page, 'cut-off-news');
    await page.getByRole('link', { name: 'See which' }).click();
    await entry(page, 'Interview').getByText('Confirmed', { exact: true }).waitFor();
    await expectAccessible(page);
    await shoot(page, 'cut-off-settled');
    await button(page, /^Hakone, same time/).dblclick();
    await page.getByText(/^Booked\./).waitFor();
    await entry(page, 'Engines').waitFor({ state: 'detached' });
    await button(page, 'Dismiss').click();

    await queueLink(page).waitFor({ state: 'detached' });
    const bookings = await own.list('/bookings', thatDay(day));
    expect(bookings.map(({ roomId, title, customer }) => [roomId, title, customer?.name]).toSorted()).toEqual([
      ['fuji', 'Elsewhere', undefined],
      ['hakone', 'Engines', 'Ada Lovelace'],
      ['nikko', 'Interview', undefined],
    ]);
  });

  test('a phone signs in, queues a check-in, a walk-in and an event, and is told why it cannot cancel', async () => {
    const [own] = system.sites;
    const { id } = await book(own.admin, 'nikko', inMinutes(5), inMinutes(65));
    const manager = await system.addUser({ role: 'manager', hotelId: 'tokyo' });
    const page = await openPage(own, `/bookings/${id}`, { user: null, viewport: 'phone', colourScheme: 'dark' });
    await cutOff(page);
    await page.getByLabel('Username').fill(manager.username);
    await page.getByLabel('Password', { exact: true }).fill(manager.password);
    await button(page, 'Sign in').click();
    await notice(page).waitFor();

    await button(page, 'Check in').click();
    await queuedAnswer(page).getByRole('button', { name: 'Understood' }).click();
    await page.getByText('Check-in queued').waitFor();
    await button(page, 'Cancel').click();
    await button(page, 'Cancel booking').click();
    await page.getByText('can queue only new bookings and check-ins. Nothing was changed').waitFor();
    await button(page, 'Keep booking').click();

    await page.getByRole('link', { name: 'Book now' }).click();
    await button(page, '60 min in Fuji').click();
    await queuedAnswer(page).getByRole('link', { name: 'See the queue' }).click();
    await entry(page, 'Walk-in').getByText('Queued, not confirmed').waitFor();
    await page.getByRole('link', { name: 'Events' }).click();
    await page.getByLabel('Name of the event').fill('Summit');
    await page.getByLabel('Room', { exact: true }).selectOption('hakone');
    await button(page, 'Book the event').click();
    await queuedAnswer(page).getByRole('button', { name: 'Understood' }).click();
    await entry(page, 'Summit').getByText('Queued, not confirmed').waitFor();
    await expectAccessible(page);
    await shoot(page, 'cut-off-queue-phone');
    await page.getByRole('link', { name: 'Timeline' }).click();
    await page.getByRole('link', { name: /^Queued, not confirmed: Walk-in/ }).waitFor();
    await shoot(page, 'cut-off-agenda-phone');

    await own.reconnect();
    await page.getByText('3 of your queued requests went through').waitFor();
    await page.getByRole('link', { name: 'See which' }).click();
    await button(page, 'Dismiss mine that went through').click();
    await page.getByText('Nothing is queued').waitFor();
    expect((await own.admin.get(`/bookings/${id}`)).body).toMatchObject({ checkedInAt: expect.any(String) });
  });

  test('a request that is returned keeps its details, and can be sent again', async () => {
    const [own, other] = system.sites;
    const day = dayIn(3);
    const clerk = await system.addUser({ role: 'desk', hotelId: 'tokyo' });
    await own.cutOff();
    await ask(clerk.agent, 'nikko', day, 'Choir', { rrule: 'FREQ=WEEKLY;COUNT=2', note: 'A piano' });
    await other.admin
      .patch(`/users/${clerk.id}`)
      .send({ roles: [{ role: 'member' }] })
      .expect(200);
    await own.reconnect();

    const page = await openPage(own, '/queue', { user: clerk, viewport: 'phone' });
    await entry(page, 'Choir').getByText('Returned to you').waitFor();
    await shoot(page, 'cut-off-returned-phone');
    await button(page, 'Open the form').click();
    expect(await page.getByRole('textbox', { name: 'Note' }).inputValue()).toBe('A piano');
    await button(page, 'Discard').click();
    await button(page, 'Send again').click();

    await page.getByText('2 dates, from').waitFor();
    await page.getByText('Nothing is queued').waitFor();
    expect((await own.list('/bookings')).filter(({ note }) => note === 'A piano')).toHaveLength(2);
  });

  test("a desk that can reach a connected site books there, and still sees its own site's queue", async () => {
    const [own, other] = system.sites;
    const day = dayIn(5);
    const clerk = await system.addUser({ role: 'desk', hotelId: 'tokyo' });
    await system.caughtUp();
    const page = await openPage(own, findOn(day), { user: clerk });
    await own.cutOff();
    await ask(clerk.agent, 'nikko', day, 'Interview');

    await page.getByRole('status', { name: /site-2 stands in\. Everything works/ }).waitFor();
    await openForm(page, 'Fuji');
    await button(page, 'Confirm booking').click();
    await page.getByText(/^Booked\./).waitFor();
    await queueLink(page).click();
    await entry(page, 'Interview').getByRole('button', { name: 'Withdraw' }).click();

    await page.getByText('Nothing is queued').waitFor();
    expect(await notice(page).count()).toBe(0);
    expect(await other.list('/bookings', thatDay(day))).toMatchObject([{ roomId: 'fuji' }]);
  });
});
