import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { book } from '../api/hotel-chain.js';
import type { System } from '../system/start-system.js';
import { at } from '../system/times.js';
import { expectAccessible, noBrowser, openPage, shoot, type PageOptions } from './browser.js';
import { button, DAY, field, startChain } from './front-desk.js';
import { actionsOn, expectHistory, titlesOn } from './history-page.js';

const customer = { name: 'Zoë Müller', phone: '+44 20 7946 0958', idNumber: 'PASSPORT-77' };
const on = (day: string, from = '09:00', to = '11:00') => ({ start: `${day}T${from}`, end: `${day}T${to}` });
const inDays = (days: number) => at(days, 0).slice(0, 10);
const textOn = (page: Page) => page.getByRole('main').innerText();

describe.skipIf(noBrowser)('history and changes', () => {
  let system: System;
  let [launch, secret, past] = ['', '', ''];
  const record = async (fields: object) => (await book(system.admin, { roomId: 'fuji', ...fields })).id;
  const open = (path: string, options?: PageOptions) => openPage(system.sites[0], `${path}?hotel=tokyo`, options);

  beforeAll(async () => {
    system = await startChain({ sites: 2 });
    launch = await record({ title: 'Product launch', customer, ...on(DAY) });
    secret = await record({ title: 'Project Heron', customer, private: true, ...on(DAY, '12:00', '13:00') });
    past = await record({ title: '年度预算会议', roomId: 'hakone', customer, ...on('2021-03-04') });
    for (let n = 0; n < 32; n++) await record({ title: `Safari ${n}`, roomId: 'acacia', ...on(inDays(10 + n)) });
  });
  afterAll(() => system?.[Symbol.asyncDispose]());

  test('a clerk searches as they type, filters, and opens a booking from the keyboard', async () => {
    const page = await open('/bookings');
    await expect.poll(() => titlesOn(page)).toEqual(['Product launch', 'Project Heron']);
    expect(await textOn(page)).toMatch(/0?9:00\s*–\s*11:00/);

    await page.keyboard.press('/');
    await page.keyboard.type('0958');
    await expect.poll(() => titlesOn(page)).toEqual(['Project Heron', 'Product launch', '年度预算会议']);
    await page.getByLabel('When').selectOption('Past');
    await expect.poll(() => titlesOn(page)).toEqual(['年度预算会议']);
    await page.reload();
    await expect.poll(() => titlesOn(page)).toEqual(['年度预算会议']);
    expect(await page.getByRole('searchbox').inputValue()).toBe('0958');

    await page.getByLabel('Booked by or for me').focus();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.waitForURL(`**/bookings/${past}*`);
    await page.goBack();
    await page.getByLabel('When').selectOption('Between dates');
    await page.getByLabel('First day').fill(DAY);
    await page.getByLabel('Last day').fill(DAY);
    await expect.poll(() => titlesOn(page)).toEqual(['Product launch', 'Project Heron']);
    await shoot(page, 'bookings-dates');
  });

  test('an empty search offers the other hotels, and more comes on demand', async () => {
    const page = await open('/bookings');
    await page.getByRole('searchbox').fill('safari');
    await page.getByText('No bookings match').waitFor();
    await shoot(page, 'bookings-empty');

    await button(page, 'Search all hotels').click();
    await expect.poll(() => titlesOn(page)).toHaveLength(30);
    await button(page, 'Show more').click();
    await expect.poll(() => titlesOn(page)).toHaveLength(32);
    await page.reload();
    await expect.poll(() => titlesOn(page)).toHaveLength(32);
  });

  test('a failed search can be tried again, and an unknown number says so', async () => {
    const page = await open('/bookings/Z999999');
    await page.getByText('No booking has this confirmation number').waitFor();
    await page.route('**/api/v1/bookings?*', (route) => route.abort());
    await page.getByRole('link', { name: 'Search bookings' }).click();
    await page.getByText('No site can be reached').waitFor();
    await shoot(page, 'bookings-error');

    await page.unrouteAll();
    await button(page, 'Try again').click();
    await expect.poll(() => titlesOn(page)).toContain('Product launch');
  });

  test('a booking is changed, then cancelled over a change at another site, and its history tells', async () => {
    const id = await record({ title: 'Workshop', customer, ...on(inDays(8)) });
    const page = await open(`/bookings/${id}`);
    await button(page, 'Change').click();
    await field(page, 'To').fill('12:30');
    await button(page, 'Save changes').click();
    await page.getByText(/Moved to .*12:30/).waitFor();

    await button(page, 'Cancel').click();
    await button(page, 'Keep booking').click();
    await page.locator('button:focus', { hasText: 'Cancel' }).press('Enter');
    await page.getByRole('dialog').waitFor();
    await system.sites[1].admin.patch(`/bookings/${id}`).send({ title: 'Seminar' }).expect(200);
    await button(page, 'Cancel booking').click();
    await page.getByText('Someone else has changed this').waitFor();
    await expectAccessible(page);
    await shoot(page, 'booking-cancel');
    await button(page, 'Cancel anyway').click();

    const [here, there] = system.sites.map(({ name }) => `from ${name}`);
    await expectHistory(page, [
      `Booked by.*${here}`,
      `Changed by.*${here}`,
      `“Workshop” to “Seminar”.*${there}`,
      'Cancelled by',
    ]);
    await expect.poll(() => actionsOn(page)).toEqual(['Restore']);
    await shoot(page, 'booking-cancelled');
  });

  test('each role is shown and offered only what it may', async () => {
    const member = await system.addUser({ role: 'member', hotelId: 'tokyo' });
    const desk = await system.addUser({ role: 'desk', hotelId: 'tokyo' });
    const own = (await book(member.agent, { roomId: 'nikko', ...on(inDays(9)) })).id;
    const offeredAt = async (page: Page, id: string) => {
      await page.goto(`/bookings/${id}`);
      await page.getByRole('heading', { name: 'Details' }).waitFor();
      return actionsOn(page);
    };
    const all = ['Change', 'Print', 'Cancel', 'Add to calendar'];

    const page = await open('/bookings', { user: member });
    expect([await offeredAt(page, own), await offeredAt(page, launch)]).toEqual([all, ['Add to calendar']]);
    expect(await offeredAt(page, secret)).toEqual([]);
    expect(await textOn(page)).toContain('Private booking');
    expect(await page.content()).not.toMatch(/Heron|Müller/);
    await shoot(page, 'booking-private');
    const atDesk = await open('/bookings', { user: desk });
    expect([await offeredAt(atDesk, secret), await offeredAt(atDesk, past)]).toEqual([
      all.toSpliced(1, 0, 'Swap rooms'),
      ['Print', 'Add to calendar'],
    ]);
  });

  test('the confirmation prints on one page, black on white, without the ID number', async () => {
    const page = await open(`/bookings/${launch}`, { colourScheme: 'dark' });
    await page.locator('article').waitFor({ state: 'attached' });
    await page.evaluate(`void (window.print = () => (document.title = 'printed'))`);
    await button(page, 'Print').click();
    expect(await page.title()).toBe('printed');

    await page.emulateMedia({ media: 'print' });
    const text = await page.locator('body').innerText();
    for (const part of [launch, 'Hotel tokyo', 'Fuji', customer.name, '09:00']) expect(text).toContain(part);
    expect(text).not.toMatch(/PASSPORT|History|Roomlog/);
    const colours = `[getComputedStyle(document.querySelector('article')).color,
      getComputedStyle(document.body).backgroundColor]`;
    expect(await page.evaluate(colours)).toEqual(['rgb(0, 0, 0)', 'rgb(255, 255, 255)']);
    expect((await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);
    await shoot(page, 'booking-print');
  });

  test.each([
    ['desk', 'light'],
    ['phone', 'dark'],
  ] as const)('both pages fit and are accessible on a %s, in %s', async (viewport, colourScheme) => {
    const page = await open('/bookings', { viewport, colourScheme });
    const inspect = async (name: string) => {
      await expectAccessible(page);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(page.viewportSize()?.width);
      await shoot(page, `${name}-${viewport}-${colourScheme}`);
    };
    await page.getByRole('searchbox').fill('zoe mul');
    await expect.poll(() => titlesOn(page)).toContain('年度预算会议');
    if (viewport === 'phone') await button(page, 'Filters').click();
    expect(await page.getByRole('table').count()).toBe(viewport === 'desk' ? 1 : 0);
    await inspect('bookings');

    await page.getByRole('link', { name: 'Product launch' }).click();
    await page.getByRole('list', { name: 'History' }).waitFor();
    await inspect('booking');
  });
});
