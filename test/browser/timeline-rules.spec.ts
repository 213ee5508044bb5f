import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { User } from '../api/hotel-chain.js';
import { startSystem, type System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot, type PageOptions } from './browser.js';
import { bar, book, DAY, drag, drawnHours, lane, onDay, pointAt, pull, timesAtSite } from './timeline-page.js';

const openingHours = [{ days: ['mon' as const, 'tue' as const, 'wed' as const], from: '09:00', to: '17:00' }];
const closures = [{ name: 'New carpet', start: `${DAY}T12:00`, end: '2091-05-18' }];

describe.skipIf(noBrowser)("a hotel's rules on the timeline", () => {
  let system: System;
  let desk: User;
  beforeAll(async () => {
    system = await startSystem();
    const rooms = [
      { id: 'a', setupMinutes: 60, teardownMinutes: 30 },
      { id: 'b', policy: { openingHours } },
      { id: 'c', policy: { closures } },
      { id: 'd', policy: { approval: true } },
      { id: 'e', layouts: { banquet: { capacity: 8, setupMinutes: 120, teardownMinutes: 90 } } },
    ];
    await system.addHotel('berlin', [...rooms, 'f', 'g'], 'Europe/Berlin');
    desk = await system.addUser({ role: 'desk' });
    await book(system.admin, 'a', '10:00', '12:00', { title: 'Board meeting' });
    await book(system.admin, 'a', '14:00', '15:30', { title: 'Wedding talk', holdUntil: '2091-05-01T12:00' });
    await book(desk.agent, 'a', '10:30', '11:30', { title: 'Hopeful', waitlist: true });
    await book(desk.agent, 'd', '09:00', '11:00', { title: 'First to ask' });
    await book(desk.agent, 'd', '10:00', '12:00', { title: 'Second to ask' });
    await book(system.admin, 'e', '2091-05-15T20:00', '2091-05-15T23:30', { layout: 'banquet' });
    await book(system.admin, 'e', '2091-05-17T01:00', '2091-05-17T02:00', { layout: 'banquet' });
    await book(system.admin, 'f', '09:00', '10:00', { title: 'Stand-up', rrule: 'FREQ=DAILY;COUNT=3' });
  });
  afterAll(() => system[Symbol.asyncDispose]());

  const open = (options?: PageOptions, more = ''): Promise<Page> =>
    openPage(system.sites[0], `/?date=${DAY}${more}`, options);
  const keepDraft = () => desk.agent.put('/rooms/g/draft').send({ start: `${DAY}T13:00`, end: `${DAY}T14:30` });

  test('draws buffers, closed time, holds, series, drafts and queues', async () => {
    const page = await open();
    const [a, b, c, d] = [lane(page, 'Room a'), lane(page, 'Room b'), lane(page, 'Room c'), lane(page, 'Room d')];
    const [e, g] = [lane(page, 'Room e'), lane(page, 'Room g')];

    expect(await drawnHours(a, '[data-buffer=setup] >> nth=0')).toEqual([9, 10]);
    expect(await drawnHours(a, '[data-buffer=teardown] >> nth=0')).toEqual([12, 12.5]);
    expect(await drawnHours(e, '[data-buffer=teardown]')).toEqual([0, 1]);
    expect(await drawnHours(e, '[data-buffer=setup]')).toEqual([23, 24]);
    expect(await e.locator('[data-booking]').count()).toBe(0);
    expect(await drawnHours(b, '[data-closed] >> nth=1')).toEqual([17, 24]);
    expect(await drawnHours(c, '[data-closed]:has-text("New carpet")')).toEqual([12, 24]);
    await a.getByRole('link', { name: /Wedding talk.*Held, 60 min set-up/ }).waitFor();
    await page.getByRole('link', { name: /Stand-up.*Series/ }).waitFor();
    await a.getByRole('link', { name: /^1 waiting/ }).waitFor();
    expect(await d.locator('[data-booking]').count()).toBe(0);

    await keepDraft();
    await g.getByRole('img', { name: /^Being booked/ }).click();
    expect([await g.locator('[data-track] a').count(), await page.getByRole('dialog').count()]).toEqual([0, 0]);
    await expectAccessible(page);
    await shoot(page, 'timeline-rules');
    await desk.agent.delete('/rooms/g/draft').expect(200);
    await g.getByText('Being booked').waitFor({ state: 'detached' });

    await d.getByRole('link', { name: /^2 requests/ }).click();
    await expect.poll(() => page.locator('a bdi').allTextContents()).toEqual(['First to ask', 'Second to ask']);
  });

  test('a week, a month and the agenda show them too', async () => {
    await keepDraft();
    const page = await open({ colourScheme: 'dark' }, '&view=week');
    await lane(page, 'Room c').getByText('Closed: New carpet').waitFor();
    await lane(page, 'Room g')
      .getByRole('img', { name: /^Being booked/ })
      .waitFor();
    await expectAccessible(page);
    await shoot(page, 'timeline-rules-week');
    await page.getByRole('link', { name: /^Room a/ }).click();
    expect(await drawnHours(lane(page, /16 May/), '[data-buffer=setup] >> nth=0')).toEqual([9, 10]);

    const phone = await open({ viewport: 'phone' });
    await phone.getByText(/Closed: New carpet.*Room c/).waitFor();
    await phone.getByRole('link', { name: /Hopeful.*Waitlist, no\. 1/ }).waitFor();
    await phone.getByRole('link', { name: /Board meeting.*60 min set-up · 30 min tear-down/ }).waitFor();
    expect(
      await phone
        .getByRole('listitem')
        .filter({ hasText: 'Being booked' })
        .locator('a, div')
        .evaluate(({ tagName }) => tagName),
    ).toBe('DIV');
    await expectAccessible(phone);
    await shoot(phone, 'timeline-rules-phone');
  });

  test('dragging an occurrence moves only that one, and says so', async () => {
    const page = await open();
    const row = lane(page, 'Room f');

    await pull(page, await pointAt(row, 9.5), await pointAt(row, 11.5));
    await row.getByText('this date only').waitFor();
    await page.mouse.up();

    await page.getByText('The other dates of the series stay as they are.').waitFor();
    expect(await timesAtSite(system.admin, 'f')).toEqual([
      onDay('11:00', '12:00'),
      onDay('09:00', '10:00', '2091-05-17'),
      onDay('09:00', '10:00', '2091-05-18'),
    ]);
  });

  test('a move that the policy refuses is explained to the desk, and a manager overrides it', async () => {
    const booking = await book(system.admin, 'b', '14:00', '15:00');
    const atDesk = await open({ user: desk });
    await drag(lane(atDesk, 'Room b'), 14.5, 17.5);
    await atDesk
      .getByRole('alert')
      .filter({ hasText: /was not changed.*(open|17:00)/ })
      .waitFor();
    expect(await atDesk.getByLabel('Reason to override').count()).toBe(0);

    const page = await open();
    await drag(lane(page, 'Room b'), 14.5, 17.5);
    await page.getByLabel('Reason to override').fill('The night porter lets them in');
    await expectAccessible(page);
    await shoot(page, 'timeline-override');
    await page.keyboard.press('Enter');

    await expect.poll(() => timesAtSite(system.admin, 'b')).toEqual([onDay('17:00', '18:00')]);
    await bar(page, booking).click();
    await page.getByText('Reason: The night porter lets them in').waitFor();
    await page.getByText('Rules overridden: Outside opening hours').waitFor();
  });

  test('a series of hundreds appears at once, for a few reloads', async () => {
    const page = await openPage(system.sites[0], '/?date=2092-01-01&view=month&room=g');
    await pointAt(lane(page, / 1 Jan/), 9);
    let reloads = 0;
    page.on('request', (request) => void (reloads += Number(request.url().includes('/bookings?'))));

    const series = await book(system.admin, 'g', '2092-01-01T09:00', '2092-01-01T10:00', {
      rrule: 'FREQ=DAILY;COUNT=300',
    });
    await expect.poll(() => page.locator('[data-booking]').count()).toBe(31);
    await system.admin.delete(`/bookings/${series.id}`).expect(200);
    await expect.poll(() => page.locator('[data-booking]').count()).toBe(0);

    expect(reloads).toBeLessThan(20);
  });
});
