import type { BookingView } from '@roomlog/contracts';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { System } from '../system/start-system.js';
import { expectAccessible, noBrowser, openPage, shoot } from './browser.js';
import { button, dayIn, findOn, startChain } from './front-desk.js';
import { inboxOf, subscriptionsOf } from './subscriptions-page.js';

describe.skipIf(noBrowser)('watching', () => {
  let system: System;
  beforeAll(async () => void (system = await startChain({ sites: 1, partitions: 2 })));
  afterAll(() => system[Symbol.asyncDispose]());

  async function book(roomId: string, day: string, more: object = {}): Promise<BookingView> {
    const booking = { roomId, start: `${day}T13:00`, end: `${day}T16:00`, title: 'Review', ...more };
    return (await system.admin.post('/bookings').send(booking).expect(201)).body as BookingView;
  }

  test('a room takes one click, is known as watched on other pages, and can be paused and stopped', async () => {
    const user = await system.addUser({ role: 'member' });
    const page = await openPage(system.sites[0], findOn(dayIn(7)), { user });

    await button(page, 'Watch Fuji').dblclick();
    await button(page, 'Watching Fuji').waitFor();
    await shoot(page, 'watch-cards');
    const { id } = await book('fuji', dayIn(8));
    await expect.poll(() => inboxOf(user)).toMatchObject([{ notice: { bookingId: id } }]);
    expect(await subscriptionsOf(user)).toMatchObject([{ topic: { kind: 'room', id: 'fuji' }, channels: ['inbox'] }]);

    await page.goto('/?hotel=tokyo&room=fuji');
    await button(page, 'Watching Fuji').press('Enter');
    await page.getByText('Mail is not set up.').waitFor();
    await expectAccessible(page);
    await shoot(page, 'watch-panel');
    await page.getByRole('checkbox', { name: 'Inbox' }).uncheck();
    await button(page, 'Paused: Fuji').waitFor();
    await button(page, 'Stop watching').click();
    await button(page, 'Watch Fuji').waitFor();
    expect(await subscriptionsOf(user)).toEqual([]);
  });

  test('the buttons of a list of rooms share one request, and the search itself can be watched', async () => {
    const user = await system.addUser({ role: 'member' });
    const page = await openPage(system.sites[0], `${findOn(dayIn(9))}&where=chain`, { user });

    await button(page, 'Watch Acacia').click({ trial: true });

    const requests = await page.evaluate<string[]>(`performance.getEntriesByType('resource').map(({ name }) => name)`);
    const lists = requests.filter((url) => url.includes('/api/v1/subscriptions'));
    expect(new Set(lists).size).toBe(1);
    expect(lists.length).toBeLessThan(await page.getByRole('listitem').getByRole('button', { name: 'Watch' }).count());

    await button(page, 'Watch this search').click();
    await button(page, 'Watching this search').waitFor();
    await book('acacia', dayIn(8));
    const { id } = await book('acacia', dayIn(9));
    await expect.poll(() => inboxOf(user)).toMatchObject([{ notice: { bookingId: id } }]);
  });

  test('a search that found nothing tells when a room is free', async () => {
    const day = dayIn(10);
    const { id } = await book('hakone', day);
    const user = await system.addUser({ role: 'member' });
    const page = await openPage(system.sites[0], `${findOn(day)}&seats=13`, { user, viewport: 'phone' });

    await button(page, 'Tell me when it is free').click();
    await button(page, 'Watching this search').click();
    await page.getByText(/^A room comes free at Hotel tokyo, for 13 or more, for .*13:00.16:00$/).waitFor();
    await shoot(page, 'watch-vacancy-phone');
    await system.admin.delete(`/bookings/${id}`).expect(200);

    await expect.poll(() => inboxOf(user)).toMatchObject([{ vacancy: { roomId: 'hakone' } }]);
  });

  test("a booking's page, which shows the customer's address, and a search of the list", async () => {
    const day = dayIn(11);
    const customer = { name: 'Mei Tanaka', email: 'mei?cc=x@example.com' };
    const [watched, other] = [await book('nikko', dayIn(12), { customer }), await book('nikko', day)];
    const user = await system.addUser({ role: 'desk' });
    const page = await openPage(system.sites[0], `/bookings/${watched.id}?hotel=tokyo`, { user });

    const address = page.getByRole('link', { name: customer.email });
    expect(await address.getAttribute('href')).toBe('mailto:mei%3Fcc%3Dx@example.com');
    await button(page, 'Watch this booking').click();
    await button(page, 'Watching this booking').waitFor();
    await shoot(page, 'watch-booking');
    await page.goto(`/bookings?hotel=tokyo&room=nikko&status=cancelled&from=${day}&until=${day}`);
    await button(page, 'Watch this search').click();
    await button(page, 'Watching this search').waitFor();
    for (const { id } of [watched, other]) await system.admin.delete(`/bookings/${id}`).expect(200);

    await expect
      .poll(() => inboxOf(user))
      .toMatchObject([
        { notice: { bookingId: other.id }, subscription: { topic: { kind: 'room' } } },
        { notice: { bookingId: watched.id }, subscription: { topic: { kind: 'booking' } } },
      ]);
  });

  test('the list counts what is unread, and pauses, resumes and removes', async () => {
    const user = await system.addUser({ role: 'desk' });
    const name = '<b>Nairobi</b> {{all}}';
    await user.agent
      .post('/subscriptions')
      .send({ name, topic: { kind: 'hotel', id: 'nairobi' } })
      .expect(201);
    await book('acacia', dayIn(13));
    await expect.poll(() => inboxOf(user)).toHaveLength(1);
    const page = await openPage(system.sites[0], '/subscriptions', { user });

    await page.getByRole('heading', { name }).waitFor();
    const unread = page.getByRole('listitem').getByRole('link', { name: '1 unread' });
    expect(await unread.getAttribute('href')).toMatch(/^\/inbox\?.*subscriptionId=sub-/);
    await button(page, 'Pause').click();
    await button(page, 'Resume').click();
    expect(await subscriptionsOf(user)).toMatchObject([{ name, channels: [] }]);
    await page.getByRole('dialog').getByRole('button', { name: 'Resume' }).click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await subscriptionsOf(user)).toMatchObject([{ name, channels: ['inbox'] }]);
    await button(page, 'Remove').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    await page.getByText('You are not watching anything yet').waitFor();
    await expectAccessible(page);
    await shoot(page, 'subscriptions-empty');
  });
});
