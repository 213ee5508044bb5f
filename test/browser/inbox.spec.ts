import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { askFor, book, freshDay, read, take, useHotelChain, type User } from '../api/hotel-chain.js';
import { expectAccessible, noBrowser, openPage, shoot, type PageOptions } from './browser.js';
import { button, field } from './front-desk.js';

const bell = (page: Page, unread: number) =>
  page.getByRole('banner').getByRole('link', { name: unread ? `Inbox, ${unread} unread` : 'Inbox', exact: true });
const items = (page: Page) => page.getByRole('list', { name: 'Inbox' }).getByRole('listitem');
const item = (page: Page, text: string | RegExp) => items(page).filter({ hasText: text });

const subscribe = (user: User, terms: object) => user.agent.post('/subscriptions').send(terms).expect(201);

describe.skipIf(noBrowser)('the inbox', () => {
  const chain = useHotelChain();
  const open = (path: string, options: PageOptions) => openPage(chain.system.sites[0], path, options);

  /** Once its stream is live. */
  async function visit(page: Page, path: string): Promise<void> {
    await Promise.all([page.waitForResponse(/\/stream\?/), page.goto(path)]);
  }

  test('an offer rings at two sites at once, and opening it at one reads it at both', async () => {
    const [day, user, roomId] = [freshDay(), await chain.user('member'), await chain.room({ name: 'Attic' })];
    const taken = await book(chain.admin, { roomId, ...day('10:00', '11:00') });
    const { id } = await book(user.agent, { roomId, title: 'Chess', waitlist: true, ...day('10:00', '11:00') });
    await chain.system.caughtUp();
    const desk = await open('/inbox', { user });
    await desk.getByText('Nothing here yet').waitFor();
    await shoot(desk, 'inbox-empty');
    const phone = await openPage(chain.otherSite, 'about:blank', { user, viewport: 'phone' });
    await visit(phone, '/');

    await take(chain.admin, taken.id, 'cancel');
    await item(desk, /Offered.*“Chess”.*Attic.*10:00.*11:00.*Accept the offer by.*Your booking/).waitFor();
    const news = phone.getByRole('alert').filter({ hasText: 'Accept the offer by' });
    await news.waitFor();
    await bell(phone, 1).waitFor();
    await bell(desk, 1).waitFor();
    expect(await desk.getByRole('alert').count()).toBe(0);
    await shoot(phone, 'inbox-news');

    await items(desk).getByRole('link').click();
    await desk.waitForURL(`**/bookings/${id}*`);
    await bell(desk, 0).waitFor();
    await bell(phone, 0).waitFor();
    await news.waitFor({ state: 'detached' });
  });

  test('says why each item came, counts by subscription, and books a room that was found', async () => {
    const [day, user] = [freshDay(), await chain.user('member')];
    const [roomId, wanted] = [await chain.room({ name: 'Library' }), await chain.room({ name: 'Loft' })];
    const taken = await book(chain.admin, { roomId: wanted, ...day('14:00', '16:00') });
    await subscribe(user, { topic: { kind: 'room', id: roomId } });
    await subscribe(user, { vacancy: { roomId: wanted, ...day('14:00', '16:00') } });
    const [first, second] = [{ type: 'booking.confirmed' }, { type: 'booking.cancelled' }];
    await subscribe(user, {
      name: 'Second thoughts',
      pattern: { kind: 'then', first, second, per: 'booking', withinMinutes: 60 },
      filter: { roomId: 'cedar' },
    });
    const rrule = 'FREQ=WEEKLY;COUNT=52';
    await askFor(chain.admin, { roomId, title: '<b>Yoga</b>', rrule, ...day('08:00', '09:00') }).expect(201);
    await book(chain.admin, { roomId, title: 'Merger', private: true, ...day('12:00', '13:00') });
    await take(chain.admin, (await book(chain.admin, { roomId: 'cedar', ...day('09:00', '10:00') })).id, 'cancel');
    await take(chain.admin, taken.id, 'cancel');

    const page = await open('/inbox', { user });
    await bell(page, 4).waitFor();
    await item(page, /Booked by .*“<b>Yoga<\/b>”.*8:00.*and 51 more dates.*Subscription: Library/).waitFor();
    await item(page, 'Booked: Private booking').waitFor();
    await item(page, /Cancelled by .*“Review”.*within 1 hour.*Pattern: Second thoughts/).waitFor();
    await expectAccessible(page);
    await shoot(page, 'inbox');
    const phone = await open('/inbox', { user, viewport: 'phone', colourScheme: 'dark' });
    await item(phone, 'Library').first().waitFor();
    await expectAccessible(phone);
    await shoot(phone, 'inbox-phone');

    await item(page, 'Came free: Loft').getByRole('button', { name: 'Book it' }).click();
    await button(page, 'Note').waitFor();
    await button(page, 'Confirm booking').click();
    await page.getByText('Booked. The confirmation number is').waitFor();
    await bell(page, 3).waitFor();

    await button(page, 'Library 2 unread').click();
    await expect.poll(() => items(page).count()).toBe(2);
    await item(page, 'Yoga').getByRole('button', { name: 'Mark as read' }).click();
    await page.getByLabel('Only unread').click();
    await expect.poll(() => items(page).allInnerTexts()).toEqual([expect.stringContaining('Private booking')]);

    await button(phone, 'Mark all as read').click();
    await page.getByText('Nothing is unread').waitFor();
    await bell(page, 0).waitFor();
  });

  test('pages through a long list, and keeps to one stream on a page that follows the whole chain', async () => {
    const [user, roomId] = [await chain.user('member'), await chain.room()];
    await subscribe(user, { topic: { kind: 'room', id: roomId } });
    const page = await open('about:blank', { user });
    const streams = new Set<{ url(): string }>();
    page.on('request', (request) => request.url().includes('/stream') && streams.add(request));
    page.on('requestfailed', (request) => void streams.delete(request));
    await visit(page, '/bookings?where=chain');
    for (let number = 1; number <= 26; number++)
      await book(chain.admin, { roomId, title: `Talk ${number}`, ...freshDay()('10:00', '11:00') });

    await bell(page, 26).waitFor();
    await expect.poll(() => [...streams].map((each) => new URL(each.url()).search)).toEqual(['?inbox=true']);
    await bell(page, 26).click();
    await items(page).first().filter({ hasText: 'Talk 26' }).waitFor();
    await button(page, 'Older').click();
    await expect.poll(() => items(page).allInnerTexts()).toEqual([expect.stringContaining('“Talk 1”')]);
    await button(page, 'Newer').click();
    await item(page, 'Talk 26').waitFor();
  });

  test('a user sets their address, and an admin sets those of others and the time of reminders', async () => {
    const user = await chain.user('member');
    const page = await open('/admin/users', {});
    await button(page, `Edit ${user.name}`).click();
    await field(page, 'Email').fill('ann@example.com');
    await button(page, 'Save').click();
    await page.getByText(`${user.name} is saved`).waitFor();
    await page.getByRole('link', { name: 'Hotels' }).click();
    await button(page, 'Watch Hotel tokyo').click();
    await button(page, 'Watching Hotel tokyo').waitFor();
    await shoot(page, 'admin-watch');
    await button(page, 'Edit Hotel tokyo').click();
    await page.getByRole('combobox', { name: 'Reminders' }).click();
    await page.getByRole('option', { name: 'None' }).click();
    await button(page, 'Save').click();
    await page.getByText('Hotel tokyo is saved').waitFor();
    expect((await chain.admin.get('/hotels/tokyo')).body.reminderMinutes).toBe(0);

    const own = await open('/account', { user });
    await own.getByText('Mail is not set up').waitFor();
    expect(await own.getByLabel('Email').inputValue()).toBe('ann@example.com');
    await own.getByLabel('Email').fill('ann at home');
    await button(own, 'Save').click();
    await own.getByText('Enter one address').waitFor();
    await own.getByLabel('Email').fill('ann@example.org');
    await own.getByRole('switch').click();
    await button(own, 'Save').click();
    await own.getByText('Your mail settings are saved').waitFor();
    await expectAccessible(own);
    await shoot(own, 'account');
    const { body } = await user.agent.get('/sessions/current/mail');
    expect(body).toMatchObject({ email: 'ann@example.org', letters: false });
  });

  test("a returning customer's address is filled in, and survives a change of their phone", async () => {
    const [day, roomId] = [freshDay(), await chain.room()];
    const customer = { name: 'Marta Vogel', phone: '030 1234', email: 'marta@example.com' };
    await book(chain.admin, { roomId, customer, ...day('10:00', '11:00') });
    for (const email of ['one@example.com', 'other@example.com'])
      await book(chain.admin, { roomId, customer: { name: 'Martin Li', email }, ...freshDay()('10:00', '11:00') });
    const { id } = await book(chain.admin, { roomId, ...day('12:00', '13:00') });
    const page = await open(`/bookings/${id}`, {});
    async function change(edit: () => Promise<void>): Promise<void> {
      await button(page, 'Change').click();
      await edit();
      await button(page, 'Save changes').click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    }

    await change(async () => {
      await field(page, 'Customer').fill('Mart');
      await expect.poll(() => page.getByRole('option', { name: /Martin Li/ }).count()).toBe(2);
      await page.getByRole('option', { name: /marta@example.com/ }).click();
      await shoot(page, 'form-email');
    });
    await page.getByRole('link', { name: '030 1234' }).waitFor();
    await change(() => field(page, 'Phone').fill('040 5678'));

    expect((await read(chain.admin, id)).customer).toEqual({ ...customer, phone: '040 5678' });
  });
});
