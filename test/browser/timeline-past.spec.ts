import type { BookingView } from '@roomlog/contracts';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { historyOf } from '../api/hotel-chain.js';
import { startSystem, type System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot, type PageOptions } from './browser.js';
import { button } from './front-desk.js';
import { bar, book, DAY, drag, drawnHours, lane, pull } from './timeline-page.js';

describe.skipIf(noBrowser)('time travel', () => {
  let system: System;
  let board: BookingView;
  let lunch: BookingView;
  /** Of each change, in order. */
  const times: string[] = [];

  async function noted(booking: BookingView): Promise<BookingView> {
    const { at } = (await historyOf(system.admin, booking.id)).at(-1)!;
    times.push(at);
    await vi.waitUntil(() => Date.now() > Date.parse(at), { interval: 1 });
    return booking;
  }
  const change = async ({ id }: BookingView, body: object) =>
    noted((await system.admin.patch(`/bookings/${id}`).send(body).expect(200)).body);

  beforeAll(async () => {
    system = await startSystem();
    await system.addHotel('tokyo', ['a', 'b', 'c'], 'Asia/Tokyo');
    board = await noted(
      await book(system.admin, 'a', '09:00', '10:30', { title: 'Board meeting', customer: { name: 'Inkberry Press' } }),
    );
    lunch = await noted(await book(system.admin, 'c', '12:00', '14:00', { title: 'Press lunch' }));
    await change(board, { roomId: 'b', start: `${DAY}T14:00`, end: `${DAY}T16:00` });
    await change(board, { start: '2091-06-01T09:00', end: '2091-06-01T10:00' });
    await noted((await system.admin.delete(`/bookings/${lunch.id}`).expect(200)).body);
  });
  afterAll(() => system[Symbol.asyncDispose]());

  const open = (asOf = '', options?: PageOptions): Promise<Page> =>
    openPage(system.sites[0], `/?hotel=tokyo&date=${DAY}&asOf=${encodeURIComponent(asOf)}`, options);
  const drawn = (page: Page) => page.locator('[data-booking] b').allTextContents();
  const asOfIn = (page: Page) => new URL(page.url()).searchParams.get('asOf');

  test('steps from change to change, says what each was, and keeps the moment in the address', async () => {
    const page = await open();
    await button(page, 'Time travel').click();
    await page.getByText(/^You are looking at the past/).waitFor();
    await page.getByText(/Cancelled by .*: Press lunch/).waitFor();
    expect(await drawn(page)).toEqual([]);

    await button(page, 'Previous change').click();
    await page.getByText(/Moved to Fri,? 1 Jun 2091/).waitFor();
    await expect.poll(() => drawn(page)).toEqual(['Press lunch']);

    await page.getByRole('slider').press('ArrowLeft');
    await page.getByText(/Moved from Room a to Room b/).waitFor();
    await page.getByText(/^Change 3 of 5/).waitFor();
    expect(await drawnHours(lane(page, 'Room b'))).toEqual([14, 16]);
    await expect.poll(() => Date.parse(asOfIn(page)!)).toBe(Date.parse(times[2]!));
    await expectAccessible(page);
    await shoot(page, 'past-desk');

    await page.reload();
    expect(await drawnHours(lane(page, 'Room b'))).toEqual([14, 16]);
    await page.getByRole('slider').press('Home');
    await page.getByText('Nothing had been booked for these dates yet.').waitFor();
    await expect.poll(() => drawn(page)).toEqual([]);
  });

  test('follows a drag of the slider without asking the site', async () => {
    const page = await open(times[0], { colourScheme: 'dark' });
    expect(await drawnHours(lane(page, 'Room a'))).toEqual([9, 10.5]);
    const asked: string[] = [];
    page.on('request', (request) => request.url().includes('/api/v1/bookings') && asked.push(request.url()));
    const [thumb, next] = [
      await page.getByRole('slider').boundingBox(),
      await button(page, 'Next change').boundingBox(),
    ];
    const from = { x: thumb!.x + 10, y: thumb!.y + 10 };

    await pull(page, from, { ...from, x: (from.x + next!.x) / 2 });

    await expect.poll(() => drawn(page)).toEqual(['Board meeting', 'Press lunch']);
    await page.mouse.up();
    expect(asked).toEqual([]);
    await expectAccessible(page);
    await shoot(page, 'past-dark');
  });

  test("takes a date and a time on the hotel's clock, on a phone too", async () => {
    const page = await open(times[2], { viewport: 'phone' });
    await page.getByRole('link', { name: /Board meeting.*Room b/ }).waitFor();
    expect(await page.getByLabel('At', { exact: true }).inputValue()).toBe(times[2]!.slice(11, 16));
    await expectAccessible(page);
    await shoot(page, 'past-phone');

    await page.getByLabel('As it stood on').fill('2020-02-03');
    await page.getByLabel('At', { exact: true }).fill('04:05');

    await page.getByText('Nothing was booked').waitFor();
    await page.getByText(/the past: Mon,? 3 Feb 2020, 0?4:05/).waitFor();
    await expect.poll(() => asOfIn(page)).toBe('2020-02-03T04:05');
    await page.getByRole('link', { name: 'Back to now' }).click();
    await page.getByText('Nothing is booked').waitFor();
    await shoot(page, 'now-phone');
  });

  test('changes nothing and stands still, until one is back in the present', async () => {
    const page = await open(times[1]);
    await bar(page, lunch).waitFor();
    const late = await book(system.admin, 'a', '16:00', '17:00', { title: 'Latecomer' });

    await drag(lane(page, 'Room a'), 9.5, 11.5);
    await drag(lane(page, 'Room b'), 10, 11);

    expect(await drawnHours(lane(page, 'Room a'))).toEqual([9, 10.5]);
    expect(
      await page
        .getByRole('dialog')
        .or(page.getByRole('link', { name: 'New booking' }))
        .or(page.locator('[data-grip]'))
        .count(),
    ).toBe(0);
    await page.getByText(/^Change 2 of 5/).waitFor();

    await page.getByRole('link', { name: 'Back to now' }).click();
    await bar(page, late).waitFor();
    expect([await drawn(page), asOfIn(page)]).toEqual([['Latecomer'], null]);
    await shoot(page, 'now-desk');
    await system.admin.patch(`/bookings/${late.id}`).send({ title: 'Early bird' }).expect(200);
    await expect.poll(() => drawn(page)).toEqual(['Early bird']);
  });
});
